import { basename, dirname, resolve } from "node:path";
import type { Parser } from "../../host/parser.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { hasCode } from "../files.js";
import { faultsOf } from "../health/verify.js";
import { checkUpkeepOptions, type UpkeepOptions } from "../indexing/options.js";
import {
  corpusNames,
  describeParsing,
  expectCorpus,
  isSameProvenance,
  type Manifest,
  type Provenance,
  provenanceOf,
  type Shard,
} from "../manifest.js";
import { discardDraft, draftFolder, listHolders, parseStored } from "../reparse/draft.js";
import { isNamedAfter, keepEarlier, keptNote } from "../reparse/earlier-parses.js";
import { rowsOf } from "../reparse/stored-entries.js";
import { raw, sql } from "../sql.js";
import { findStore, raiseStoreFormat, writeStoreFile } from "../store-file.js";
import { lexiconName, writeLexicon } from "../stored-lexicon.js";
import { apply } from "../write/commit.js";
import { type Engine, localEngine, provenanceBy } from "../write/engine.js";
import { type CorpusWriter, withStaging } from "../write/staging.js";
import { sweep } from "../write/sweep.js";
import { stageShard, writeShard } from "../write/write-shard.js";
import { findLosses, type Losses } from "./losses.js";
import { lexiconFor, renumberedSentences, storedLexicons } from "./rebuild-lexicon.js";
import { setAside } from "./set-aside.js";
import { type FoundShard, type Origin, type Stock, takeStock } from "./take-stock.js";

export interface RepairSummary extends Losses {
  /** What was wrong. If there is nothing, the corpus was not touched. */
  faults: string[];
  /** How many sentences were parsed again. */
  sentences: number;
  /** The folder that has the files which were damaged or could not be placed. */
  setAside: string | null;
  /** The corpus that holds the earlier parses, if all documents had to be parsed again by another model. */
  earlier: string | null;
}

/**
 * Makes a damaged corpus whole in one commit. Its manifest and lexicon are rebuilt from its shards, damaged tables
 * are parsed again from the stored texts, and no file goes that is not set aside or wholly in the corpus.
 */
export async function repairCorpus(parser: Parser, options: UpkeepOptions): Promise<RepairSummary> {
  checkUpkeepOptions(options);
  const store = await repairStoreFile(options.store, options.onNote);
  const corpus = await expectCorpus(store, options.corpus);
  const faults = await faultsOf(corpus);
  if (faults.length === 0)
    return { faults, sentences: 0, lost: [], unnamed: 0, setAside: null, earlier: null };
  return withStaging(store, async (staging) => {
    for (;;) {
      const summary = await rebuild({ ...staging, corpus }, localEngine(parser), options);
      if (summary) return { faults, ...summary };
    }
  });
}

/** As `findStore`, for a store whose own file may be missing or damaged. */
export async function repairStoreFile(path: string, note?: (message: string) => void): Promise<string> {
  return findStore(path).catch(async (error: unknown) => {
    if (!hasCode(error, "STORE_DAMAGED")) throw error;
    await writeStoreFile(path);
    note?.("The file that marks the folder as a store was missing or damaged, and is written again.");
    return resolve(path);
  });
}

/** Gives undefined if another writer committed first. */
async function rebuild(
  writer: CorpusWriter,
  engine: Engine,
  options: UpkeepOptions,
): Promise<Omit<RepairSummary, "faults"> | undefined> {
  const note = (message: string): void => options.onNote?.(message);
  const own = provenanceBy(engine);
  const stock = await takeStock(writer, own.decoder);
  const readable = stock.shards.filter(({ belongs, origin }) => belongs && origin);
  await listHolders(writer, readable);
  const held = await writer.database.all<{ shard: string; count: number }>(
    raw("SELECT shard, count(*)::DOUBLE AS count FROM holders GROUP BY shard"),
  );
  const counts = new Map(held.map(({ shard, count }) => [shard, count]));
  const placed = readable.filter(({ name }) => counts.has(name));

  // The newest shard says what parsed the corpus. The parses of any other origin must not mix with its.
  const origin = placed.at(-1)?.origin ?? stock.manifest ?? own;
  const sound = placed.filter((shard) => shard.damaged.length === 0 && isSameOrigin(shard.origin!, origin));
  const lexicon = await chooseLexicon(writer, stock, sound, engine, isSameOrigin(origin, own), note);
  const found = provenanceOf({ ...origin, lexicon: lexiconName(lexicon) });
  const { staged, whole } = await stageSound(writer, sound, counts, lexicon);

  const unsound = placed.filter((shard) => !sound.includes(shard));
  const isMixed = unsound.length > 0 && !isSameProvenance(found, own);
  if (isMixed) {
    note(
      `The corpus "${options.corpus}" was parsed by ${describeParsing(found)} (pipeline ${found.pipeline}), and counts of two parsers must not mix, so all its stored texts are parsed again by ${describeParsing(own)}.`,
    );
  }
  const parsed =
    unsound.length > 0
      ? await parseStored(writer, engine, isMixed ? placed : unsound, options)
      : { shards: [], sentences: 0 };
  const names = sound.map(({ name }) => name);
  const earlier =
    isMixed && staged.length > 0
      ? await keepEarlier(writer, { provenance: found, lexicon, staged, names })
      : null;
  const losses = await findLosses(writer, stock, note);
  const folder = await setAside(
    writer,
    stock,
    stock.shards.filter((shard) => !whole.includes(shard)),
  );

  const provenance = isMixed ? own : found;
  if (provenance.formatVersion === own.formatVersion) await raiseStoreFormat(dirname(writer.corpus));
  await writeLexicon(writer.corpus, isMixed ? engine.lexicon : lexicon, writer.folder);
  const manifest = await emptyManifest(writer, stock, provenance);
  const added = isMixed ? parsed.shards : [...staged, ...parsed.shards];
  if (!(await apply(writer, { manifest, leftovers: stock.names }, { removed: [], rewritten: [], added })))
    return undefined;
  await sweep(writer);
  if (unsound.length > 0) await discardDraft(writer, draftFolder(writer.corpus, own));
  if (earlier !== null) note(keptNote(earlier));
  return { ...losses, sentences: parsed.sentences, setAside: folder, earlier };
}

function isSameOrigin(left: Origin, right: Origin): boolean {
  return isSameProvenance({ ...left, lexicon: "" }, { ...right, lexicon: "" });
}

async function chooseLexicon(
  writer: CorpusWriter,
  { manifest }: Stock,
  sound: readonly FoundShard[],
  engine: Engine,
  isOfEngine: boolean,
  note: (message: string) => void,
): Promise<Lexicon> {
  const stored = isOfEngine ? [] : await storedLexicons(writer.corpus, manifest?.lexicon);
  const candidates = [...stored, engine.lexicon];
  const lexicon = await lexiconFor(writer, sound, candidates);
  if (!candidates.includes(lexicon)) {
    note(
      "The lexicon is rebuilt from the frames and roles that the shards have, without inheritance. To have all of it again, parse the corpus again with its own model.",
    );
  }
  return lexicon;
}

/** Stages the parses of sound shards, less the documents that a newer shard has. Those that lose none are `whole`. */
async function stageSound(
  writer: CorpusWriter,
  sound: readonly FoundShard[],
  counts: ReadonlyMap<string, number>,
  lexicon: Lexicon,
): Promise<{ staged: Shard[]; whole: FoundShard[] }> {
  const [staged, whole]: [Shard[], FoundShard[]] = [[], []];
  for (const shard of sound) {
    const linked = await stageShard(writer, writer.corpus, shard.listed ?? shard, shard.formatVersion);
    const isWhole = linked.documents === counts.get(shard.name);
    if (isWhole) whole.push(shard);
    const sentences = await renumberedSentences(writer, shard, lexicon);
    const isHeld = sql`document_id IN (SELECT document_id FROM holders WHERE shard = ${shard.name})`;
    staged.push(
      isWhole && !sentences
        ? linked
        : await writeShard(
            writer,
            (table) => sql`${(table === "sentences" && sentences) || rowsOf(shard, table)} WHERE ${isHeld}`,
            shard.formatVersion,
          ),
    );
  }
  return { staged, whole };
}

/** The state that the repair's commit follows. Its version is above that of every file, so all of them can be retired. */
async function emptyManifest(
  { corpus }: CorpusWriter,
  { manifest, version }: Stock,
  provenance: Provenance,
): Promise<Manifest> {
  // Without a manifest, only its name says that a corpus holds another's earlier parses, which deletions must reach.
  const of = (await corpusNames(dirname(corpus))).find((other) => isNamedAfter(basename(corpus), other));
  const earlier = manifest || of === undefined ? manifest?.earlier : { of, shards: "" };
  return { version, ...provenance, earlier, shards: [] };
}
