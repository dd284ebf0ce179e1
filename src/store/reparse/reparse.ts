import { rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Parser } from "../../host/parser.js";
import { isAbsent, randomName } from "../files.js";
import { checkCorpus } from "../health/check.js";
import { checkUpkeepOptions, type IndexOptions, type UpkeepOptions } from "../indexing/options.js";
import { describeParsing, isSameProvenance, type Manifest, type Shard, totalOf } from "../manifest.js";
import { raiseStoreFormat } from "../store-file.js";
import { readStoredLexicon, writeLexicon } from "../stored-lexicon.js";
import { commit, currentManifest, readCorpus } from "../write/commit.js";
import { type Engine, localEngine, provenanceBy } from "../write/engine.js";
import { withWriter } from "../write/open-writer.js";
import type { CorpusWriter } from "../write/staging.js";
import { removeShards, stageShard } from "../write/write-shard.js";
import { discardDraft, draftFolder, listHolders, parseStored } from "./draft.js";
import { earlierParsesOf, keepEarlier, keptNote } from "./earlier-parses.js";

export interface ReparseSummary {
  /** How many documents have new parses. It is 0 if the corpus had this parser's already. */
  documents: number;
  /** How many sentences this run parsed. */
  sentences: number;
  /** The corpus that now holds the earlier parses. */
  earlier: string | null;
}

/** Parses a corpus's stored texts again. Queries see the old parses until the new ones are whole. */
export async function reparseCorpus(parser: Parser, options: UpkeepOptions): Promise<ReparseSummary> {
  checkUpkeepOptions(options);
  return withWriter(options.store, options.corpus, (writer) => reparse(writer, localEngine(parser), options));
}

/** Gives a corpus the provenance of an engine, unless it has it. */
export async function reparse(
  writer: CorpusWriter,
  engine: Engine,
  options: IndexOptions,
): Promise<ReparseSummary> {
  const provenance = provenanceBy(engine);
  const isDone = async (): Promise<boolean> => isSameProvenance(await currentManifest(writer), provenance);
  const summary: ReparseSummary = { documents: 0, sentences: 0, earlier: null };
  if (!(await isDone())) {
    const manifest = await checkCorpus(writer.corpus, "contents");
    const parsers = [describeParsing(manifest), describeParsing(provenance)];
    options.onNote?.(
      `The corpus "${options.corpus}" was parsed by ${parsers[0] === parsers[1] ? "another release of framespan" : parsers[0]}, so its stored texts are parsed again by ${parsers[1]} (documents: ${totalOf(manifest.shards, "documents")}). Queries see the old parses until all are done.`,
    );
  }
  // Each round after the first takes in what other writers have changed meanwhile.
  while (!(await isDone())) {
    await replaceParses(writer, engine, options, summary).catch(async (error: unknown) => {
      // Another run may have finished first, and removed the draft.
      if (!(await isDone())) throw error;
    });
  }
  await discardDraft(writer, draftFolder(writer.corpus, provenance));
  if (summary.earlier !== null) options.onNote?.(keptNote(summary.earlier));
  return summary;
}

/** Replaces all of a corpus's shards in one commit, unless another writer commits first. */
async function replaceParses(
  writer: CorpusWriter,
  engine: Engine,
  options: IndexOptions,
  summary: ReparseSummary,
): Promise<void> {
  const { corpus, folder } = writer;
  const provenance = provenanceBy(engine);
  const { manifest, staged } = await stageCorpus(writer);
  if (isSameProvenance(manifest, provenance)) return;
  const stored = staged.map(({ name }) => ({
    folder,
    name,
    formatVersion: manifest.formatVersion,
    damaged: [],
  }));
  await listHolders(writer, stored);
  const { shards, sentences } = await parseStored(writer, engine, stored, options);
  summary.sentences += sentences;

  const lexicon = await readStoredLexicon(corpus, manifest.lexicon);
  const names = manifest.shards.map(({ name }) => name);
  const keptBefore = await earlierParsesOf(dirname(corpus), options.corpus);
  const earlier =
    staged.length > 0 ? await keepEarlier(writer, { provenance: manifest, lexicon, staged, names }) : null;
  await raiseStoreFormat(dirname(corpus));
  await writeLexicon(corpus, engine.lexicon, folder);
  await commit(writer, async (current) =>
    current.version === manifest.version
      ? { removed: current.shards, rewritten: [], added: shards, provenance }
      : undefined,
  );
  if (!isSameProvenance(await currentManifest(writer), manifest))
    Object.assign(summary, { documents: totalOf(shards, "documents"), earlier });
  else if (earlier !== null && !keptBefore.includes(earlier)) {
    // The corpus still has these parses, and the copy may hold a document that has just been deleted.
    await rename(join(dirname(corpus), earlier), join(folder, randomName())).catch((error: unknown) => {
      if (!isAbsent(error)) throw error;
    });
  }
  await removeShards(folder, [...staged, ...shards]);
}

async function stageCorpus(writer: CorpusWriter): Promise<{ manifest: Manifest; staged: Shard[] }> {
  return readCorpus(writer, async (manifest) => {
    const staged: Shard[] = [];
    for (const shard of manifest.shards)
      staged.push(await stageShard(writer, writer.corpus, shard, manifest.formatVersion));
    return { manifest, staged };
  });
}
