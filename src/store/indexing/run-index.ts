import { FramespanError } from "../../errors.js";
import { decoderFor } from "../../files/read-text.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { corpusFolder, ensureStore } from "../layout.js";
import type { Parsing } from "../manifest.js";
import { raw, type Sql, sql } from "../sql.js";
import type { CorpusWriter } from "../write/commit.js";
import { compact } from "../write/compact.js";
import type { Entry } from "../write/entry.js";
import { checkParsing, ensureCorpus } from "../write/open-writer.js";
import type { ParseEvent } from "../write/parse-entries.js";
import { type Staging, withStaging } from "../write/staging.js";
import { checkDoubles } from "./check-doubles.js";
import { Committer } from "./committer.js";
import { copyParses } from "./copy-parses.js";
import { checkPaths } from "./find-files.js";
import { checkIndexOptions, type IndexOptions, type IndexSummary, type Reporter } from "./options.js";
import { makePlan } from "./plan.js";
import { removeMissing } from "./remove-missing.js";
import { Spool } from "./spool.js";

export const SHARD_SECONDS = 20;

/** What turns entries into staged shards: this machine's parser, or the workers of a queue. */
export interface Engine {
  parsing: Parsing;
  lexicon: Lexicon;
  parse(entries: AsyncIterable<Entry>, staging: Staging, options: IndexOptions): AsyncIterable<ParseEvent>;
}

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
  const store = await ensureStore(given.store);
  const options = { ...given, store };
  const corpus = corpusFolder(store, options.corpus);
  await checkParsing(corpus, engine.parsing);
  let failed = 0;
  const reporter: Reporter = {
    note: (message) => options.onNote?.(message),
    fail(error) {
      failed++;
      options.onFailure?.(error);
    },
  };

  return withStaging(store, async (staging) => {
    const writer = { ...staging, corpus };
    const spool = new Spool(staging.folder, options, reporter);
    await spool.fill(paths);
    if (spool.count === 0 && !options.prune)
      throw new FramespanError("INVALID_INPUT", `No record could be read from ${paths.join(", ")}.`);
    await ensureCorpus(writer, engine.parsing, engine.lexicon);
    await makePlan(writer, spool, options, reporter);
    await checkDoubles(writer, options, reporter);
    const entries = (condition: Sql): AsyncIterable<Entry> =>
      spool.select(
        writer.database.stream<{ number: number; id: string }>(
          sql`SELECT number, id FROM plan WHERE ${condition} ORDER BY number`,
        ),
      );
    // Some formats give their sentences, whatever the options say, and a parser takes one kind at a time.
    async function* parse(): AsyncGenerator<ParseEvent> {
      for (const sentences of ["find", "given"] as const)
        yield* engine.parse(entries(sql`action = 'parse' AND sentences = ${sentences}`), staging, {
          ...options,
          sentences,
        });
    }
    await copyParses(writer, entries(raw("action = 'copy'")), engine.parsing.model);
    const sentences = await parseAll(writer, parse(), options, reporter);
    const removed =
      options.limit === undefined ? await removeMissing(writer, spool, paths, options, reporter) : 0;
    await compact(writer, "crowded");
    const [counts] = await writer.database.all<Pick<IndexSummary, "added" | "replaced" | "unchanged">>(
      raw(`SELECT count(*) FILTER (NOT is_stored)::DOUBLE AS added, count(*) FILTER (is_stored AND NOT is_same)::DOUBLE AS replaced,
        count(*) FILTER (is_same)::DOUBLE AS unchanged FROM plan WHERE action <> 'refuse'`),
    );
    return { ...counts!, removed, failed, sentences };
  });
}

/** Gives how many sentences were parsed. */
async function parseAll(
  writer: CorpusWriter,
  events: AsyncIterable<ParseEvent>,
  options: IndexOptions,
  reporter: Reporter,
): Promise<number> {
  const [work] = await writer.database.all<{ total: number | null }>(
    raw("SELECT sum(characters) AS total FROM plan WHERE action = 'parse'"),
  );
  if (work!.total === null) return 0;
  const progress = { characters: 0, totalCharacters: work!.total, sentences: 0 };
  options.onProgress?.({ ...progress });
  const committer = new Committer(writer);
  try {
    for await (const event of events) {
      if (event.kind === "shard") await committer.add(event.shard);
      else if (event.kind === "failure") {
        reporter.fail({ code: event.error.code, message: `${event.place}: ${event.error.message}` });
        await writer.database.all(sql`UPDATE plan SET action = 'refuse' WHERE id = ${event.id}`);
      } else {
        progress.characters += event.characters;
        progress.sentences += event.sentences;
        options.onProgress?.({ ...progress });
      }
    }
  } finally {
    await committer.finish();
  }
  return progress.sentences;
}
