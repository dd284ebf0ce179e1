import { FramespanError } from "../../errors.js";
import { printable } from "../../output/pretty.js";
import { type ParserFlags, withParser } from "../options.js";
import { warn, write } from "../output.js";
import { ProgressBar } from "../progress.js";
import { type CorpusFlags, counted } from "../store-flags.js";
import { forEachCorpus, reportDamage, type StoreFlags } from "./each-corpus.js";

export async function verify(flags: StoreFlags): Promise<void> {
  const { verifyCorpus } = await import("../../store/health/verify.js");
  await forEachCorpus(flags, async (name) => {
    const faults = await verifyCorpus(flags.store, name);
    for (const fault of faults) reportDamage(`${name}: ${fault}.`);
    warn(
      `${name}: ${faults.length === 0 ? "no damage" : 'damaged. Restore it from a backup, or run "framespan store repair"'}.`,
    );
  });
}

/** The ids of lost documents go to standard output, one on each line. */
export async function repair(flags: StoreFlags & ParserFlags): Promise<void> {
  const { repairCorpus, repairStoreFile } = await import("../../store/repair/repair.js");
  const store = await repairStoreFile(flags.store, (message) => warn(`note: ${message}`));
  await withParser(flags, (parser) =>
    forEachCorpus(flags, async (corpus) => {
      const { faults, sentences, setAside, lost, unnamed } = await ProgressBar.showing((listeners) =>
        repairCorpus(parser, { store, corpus, ...listeners }),
      );
      if (faults.length === 0) return warn(`${corpus}: no damage.`);
      for (const fault of faults) warn(`note: ${corpus}: ${fault}.`);
      warn(`${corpus}: repaired. Parsed ${counted(sentences, "sentence")}.`);
      if (setAside !== null)
        warn(`note: The files that were damaged or could not be placed are in ${setAside}.`);
      if (lost.length + unnamed === 0) return;
      const unknown = unnamed > 0 ? ` The ids of ${unnamed} are in no file that can be read.` : "";
      reportDamage(
        `${corpus}: lost ${counted(lost.length + unnamed, "document")}. Index their files again.${unknown}`,
      );
      for (const id of lost) await write(`${printable(`${corpus}: lost ${id}`)}\n`);
    }),
  );
}

export async function reparse(flags: CorpusFlags & ParserFlags & { shardSeconds?: number }): Promise<void> {
  const { store, corpus, shardSeconds } = flags;
  const { reparseCorpus } = await import("../../store/reparse/reparse.js");
  const decoder = flags.decoder ?? (await keptDecoderOf(flags));
  const { documents, sentences } = await withParser({ ...flags, decoder }, (parser) =>
    ProgressBar.showing((listeners) => reparseCorpus(parser, { store, corpus, shardSeconds, ...listeners })),
  );
  warn(
    documents === 0
      ? `${corpus}: nothing to parse again.`
      : `${corpus}: ${counted(documents, "document")} parsed again. Parsed ${counted(sentences, "sentence")}.`,
  );
}

/**
 * The corpus's decoder, if the model is only a new version of its own: the corpus's `index` command would be refused
 * after a change. Another model brings its own decoder.
 */
async function keptDecoderOf({
  store,
  corpus,
  model,
}: CorpusFlags & ParserFlags): Promise<string | undefined> {
  const [{ expectManifest }, { findStore }, { isDecoderName }, { readManifest }, { bundleNameIn }] =
    await Promise.all([
      import("../../store/manifest.js"),
      import("../../store/store-file.js"),
      import("../../host/decoder-module.js"),
      import("../../host/open-bundle.js"),
      import("../../models/bundle.js"),
    ]);
  const stored = await expectManifest(await findStore(store), corpus);
  if (bundleNameIn(stored.model) !== (await readManifest(model)).name) return undefined;
  if (isDecoderName(stored.decoder)) return stored.decoder;
  throw new FramespanError(
    "INVALID_OPTION",
    `The corpus "${corpus}" was parsed with your own decoder, ${stored.decoder}. Give --decoder, with that module or another decoder.`,
  );
}
