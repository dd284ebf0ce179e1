import { mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { FramespanError } from "../../errors.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { corpusFolder, findStore, MANIFEST_FOLDER } from "../layout.js";
import { describeParsing, expectManifest, type Parsing, readManifest } from "../manifest.js";
import { writeLexicon } from "../stored-lexicon.js";
import { type CorpusWriter, publish, recover } from "./commit.js";
import { withStaging } from "./staging.js";

/** Lends a writer of a corpus that exists. */
export async function withWriter<T>(
  path: string,
  name: string,
  use: (writer: CorpusWriter) => Promise<T>,
): Promise<T> {
  const store = await findStore(path);
  await expectManifest(store, name);
  return withStaging(store, async (staging) => {
    const writer = { ...staging, corpus: corpusFolder(store, name) };
    await recover(writer);
    return use(writer);
  });
}

/** Makes the writer's corpus, unless it exists. */
export async function ensureCorpus(writer: CorpusWriter, parsing: Parsing, lexicon: Lexicon): Promise<void> {
  if (!(await readManifest(writer.corpus))) {
    await mkdir(join(writer.corpus, MANIFEST_FOLDER), { recursive: true });
    const name = await writeLexicon(writer.corpus, lexicon, writer.folder);
    await publish(writer, { version: 1, ...parsing, lexicon: name, shards: [] });
  }
  await checkParsing(writer.corpus, parsing);
  await recover(writer);
}

/** Counts from two models cannot be compared, so a corpus has one. */
export async function checkParsing(corpus: string, parsing: Parsing): Promise<void> {
  const manifest = await readManifest(corpus);
  if (!manifest || describeParsing(manifest) === describeParsing(parsing)) return;
  throw new FramespanError(
    "MODEL_MISMATCH",
    `The corpus "${basename(corpus)}" was parsed by ${describeParsing(manifest)}, but this is ${describeParsing(parsing)}. Give its --model and --decoder, index into a new corpus, or first remove this one with "framespan store delete".`,
  );
}
