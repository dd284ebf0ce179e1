import { FramespanError } from "../../errors.js";
import { decoderFor } from "../../files/read-text.js";
import { bundleNameIn } from "../../models/bundle.js";
import { checkCorpus } from "../health/check.js";
import { corpusFolder } from "../layout.js";
import { describeParsing, isCorpus, type Manifest, type Provenance } from "../manifest.js";
import { reparse } from "../reparse/reparse.js";
import { raw, type Sql, sql } from "../sql.js";
import { ensureStore, raiseStoreFormat } from "../store-file.js";
import { currentManifest } from "../write/commit.js";
import { compact } from "../write/compact.js";
import { type Engine, provenanceBy } from "../write/engine.js";
import type { Entry } from "../write/entry.js";
import { checkSpelling, ensureCorpus } from "../write/open-writer.js";
import { parseInto } from "../write/parse-into.js";
import { type CorpusWriter, withStaging } from "../write/staging.js";
import { copyParses } from "./copy-parses.js";
import { checkPaths } from "./find-files.js";
import { joinStored } from "./join-metadata.js";
import { MetadataTable } from "./metadata-table.js";
import { removeMissing } from "./missing.js";
import { checkIndexOptions, type IndexOptions, type IndexSummary, type Reporter } from "./options.js";
import { makePlan } from "./plan.js";
import { Spool } from "./spool.js";

/** Brings a corpus up to date with some files. Each step is one commit, so a run that is cut short can just be run again. */
export async function runIndex(
  engine: Engine,
  paths: readonly string[],
  given: IndexOptions,
): Promise<IndexSummary> {
  checkIndexOptions(paths, given);
  corpusFolder(given.store, given.corpus);
  decoderFor(given.encoding ?? "utf-8");
  await checkPaths(paths);
  // Declared dates and numbers are columns that the indexed files must have, and the table need not.
  const table =
    given.metadata === undefined
      ? undefined
      : await MetadataTable.read(given.metadata, given.on!, {
          ...given,
          dateFields: undefined,
          numberFields: undefined,
          sheet: undefined,
          delimiter: undefined,
        });
  const store = await ensureStore(given.store);
  const options = { ...given, store };
  const corpus = corpusFolder(store, options.corpus);
  const provenance = provenanceBy(engine);
  await checkSpelling(store, options.corpus);
  const isNew = !(await isCorpus(corpus));
  if (!isNew) {
    const manifest = await checkCorpus(corpus, "checksums");
    await refuseEarlierParses(store, options.corpus, manifest);
    checkUpgrade(options.corpus, manifest, provenance);
  }
  let failed = 0;
  const losses: string[] = [];
  const reporter: Reporter = {
    note: (message) => options.onNote?.(message),
    fail(error) {
      failed++;
      options.onFailure?.(error);
    },
    wouldLose: (message) => losses.push(message),
  };

  return withStaging(store, async (staging) => {
    const planner = { ...staging, corpus };
    const spool = new Spool(staging.folder, options, reporter);
    await spool.fill(paths);
    if (spool.count === 0 && !options.prune)
      throw new FramespanError("INVALID_INPUT", `No record could be read from ${paths.join(", ")}.`);
    if (table && spool.count > 0) {
      await spool.amend((entry) => table.join(entry));
      table.expectField();
    }
    if (isNew) await raiseStoreFormat(store);
    await ensureCorpus(planner, provenance, engine.lexicon);
    const pipedRun = await makePlan(planner, spool, paths, options, reporter);
    if (losses.length > 0) {
      throw new FramespanError(
        "INVALID_OPTION",
        `${losses.join(" ")} Nothing was changed. Give --prune to mirror the files, or --keep to add to what is there.`,
      );
    }

    // Another indexer may have made the corpus while this one was reading.
    checkUpgrade(options.corpus, await currentManifest(planner), provenance);
    const reparsed = await reparse(planner, engine, options);
    const writer = { ...planner, provenance };
    await pipedRun.begin();
    const sentences = await carryOut(writer, spool, engine, options, reporter);
    const removed = await removeMissing(writer, options, reporter);
    // Documents that came from other paths get the table's fields too.
    if (table) await joinStored(writer, table, reporter.note);
    await compact(writer, "crowded");
    await pipedRun.end();
    const [counts] = await writer.database.all<Pick<IndexSummary, "added" | "replaced" | "unchanged">>(
      raw(`SELECT count(*) FILTER (NOT is_stored)::DOUBLE AS added, count(*) FILTER (is_stored AND NOT is_same)::DOUBLE AS replaced,
        count(*) FILTER (is_same)::DOUBLE AS unchanged FROM plan WHERE action <> 'refuse'`),
    );
    return { ...counts!, removed, failed, sentences: reparsed.sentences + sentences };
  });
}

/** Earlier parses are deleted with their corpus, so they must not be given documents of their own. */
async function refuseEarlierParses(store: string, corpus: string, { earlier }: Manifest): Promise<void> {
  if (!earlier?.shards || earlier.of === corpus || !(await isCorpus(corpusFolder(store, earlier.of)))) return;
  throw new FramespanError(
    "INVALID_OPTION",
    `The corpus "${corpus}" holds the earlier parses of "${earlier.of}", and is deleted with it. Index into "${earlier.of}", or into a new corpus.`,
  );
}

/**
 * Counts from two parsers cannot be compared, so a corpus has one. A new version of its own model, or of framespan, may
 * parse it again unasked. Any other model or decoder is more likely a flag that was left out.
 */
function checkUpgrade(corpus: string, stored: Provenance, own: Provenance): void {
  const isSameModel = bundleNameIn(stored.model) === bundleNameIn(own.model);
  const isLater = stored.pipeline > own.pipeline;
  if (isSameModel && stored.decoder === own.decoder && !isLater) return;
  throw new FramespanError(
    "MODEL_MISMATCH",
    isLater
      ? `The corpus "${corpus}" was parsed by a later release of framespan. Upgrade framespan, or parse the corpus again with "framespan store reparse --corpus ${corpus}".`
      : `The corpus "${corpus}" was parsed by ${describeParsing(stored)}, but this is ${describeParsing(own)}. Give its --model and --decoder, index into a new corpus, or first parse it again with "framespan store reparse --corpus ${corpus}".`,
  );
}

/** Copies and parses what the table `plan` says, and gives how many sentences were parsed. */
async function carryOut(
  writer: CorpusWriter,
  spool: Spool,
  engine: Engine,
  options: IndexOptions,
  reporter: Reporter,
): Promise<number> {
  const { database } = writer;
  const entries = (condition: Sql): AsyncIterable<Entry> =>
    spool.select(
      database.stream<{ number: number; id: string; source: string }>(
        sql`SELECT number, id, written_source AS source FROM plan WHERE ${condition} ORDER BY number`,
      ),
    );
  await copyParses(writer, entries(raw("action = 'copy'")), engine.parsing);
  const [work] = await database.all<{ characters: number | null }>(
    raw("SELECT sum(characters) AS characters FROM plan WHERE action = 'parse'"),
  );
  if (work!.characters === null) return 0;
  return parseInto(
    writer,
    engine,
    {
      characters: work!.characters,
      entries: (mode) => entries(sql`action = 'parse' AND sentences = ${mode}`),
      async onFailure({ id, place, error }) {
        reporter.fail({ code: error.code, message: `${place}: ${error.message}` });
        await database.all(sql`UPDATE plan SET action = 'refuse' WHERE id = ${id}`);
      },
    },
    options,
  );
}
