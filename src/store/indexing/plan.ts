import { resolve } from "node:path";
import { quoted } from "../../fields/options.js";
import { raw, type Sql, sql } from "../sql.js";
import { rowsIn } from "../tables.js";
import { readCorpus } from "../write/commit.js";
import type { CorpusWriter } from "../write/staging.js";
import { checkDoubles } from "./check-doubles.js";
import { checkRowNumbers } from "./check-row-numbers.js";
import { findMissing, reportMissingRows } from "./missing.js";
import { reportNamesakes, settleFileIds } from "./namesakes.js";
import { numberCopies } from "./number-copies.js";
import type { IndexOptions, Reporter } from "./options.js";
import { PipedRun } from "./piped-run.js";
import { unifySources } from "./sources.js";
import type { Spool } from "./spool.js";
import { describeErased, findErasedFields, restoring } from "./stored-fields.js";

const KEY_COLUMNS = {
  number: "DOUBLE",
  id: "VARCHAR",
  id_origin: "VARCHAR",
  source: "VARCHAR",
  place: "VARCHAR",
  content_hash: "VARCHAR",
  metadata: "VARCHAR",
  typed: "BIGINT",
  sentences: "VARCHAR",
  characters: "DOUBLE",
  same_text: "VARCHAR",
};

/**
 * Compares a spool with the corpus, into tables of the writer's database, and changes nothing else. `stored` has the
 * corpus's documents. `plan` has a row for each id of the spool, whose `action` is `keep`, `copy` (the parse of a stored
 * document with the same content), `parse` or `refuse`. `findMissing` makes `missing` and `moves`.
 */
export async function makePlan(
  writer: CorpusWriter,
  spool: Spool,
  paths: readonly string[],
  options: IndexOptions,
  reporter: Reporter,
): Promise<PipedRun> {
  const { database, corpus } = writer;
  const { store, prune, keep } = options;
  await readCorpus(writer, ({ shards }) =>
    database.all(sql`CREATE OR REPLACE TABLE stored AS
      SELECT document_id AS id, id_origin, source, source AS stored_source, content_hash,
        md5_number(metadata || coalesce(typed, 0)) AS metadata_hash
      FROM ${rowsIn(corpus, "documents", shards)} LEFT JOIN (
        SELECT document_id, count(*) AS typed FROM ${rowsIn(corpus, "metadata", shards)}
        WHERE type <> 'text' GROUP BY document_id) USING (document_id)`),
  );
  await database.all(sql`CREATE TABLE entries AS FROM ${await keysOf(spool)}`);
  await unifySources(writer, paths, spool.sources, store);
  const pipedRun = await PipedRun.of(writer);
  await numberCopies(writer, spool, pipedRun, options);
  await settleFileIds(writer, options);
  await database.all(
    raw("CREATE TABLE firsts AS FROM entries WHERE number IN (SELECT min(number) FROM entries GROUP BY id)"),
  );
  await reportRepeats(writer, reporter);
  await chooseActions(writer);
  await reportNamesakes(writer, options, reporter);
  await checkRowNumbers(writer, options);
  await reportTakenIds(writer, options, reporter);
  await checkDoubles(writer, options, reporter);

  await findMissing(writer, spool, paths, options);
  if (!prune && !keep) await reportMissingRows(writer, options, reporter);
  const erased = await findErasedFields(writer, spool, store);
  if (erased.length > 0 && prune) reporter.note(describeErased(erased, store, "lose"));
  else if (erased.length > 0 && !keep) reporter.wouldLose(describeErased(erased, store, "would lose"));
  if (erased.length > 0 && keep) {
    await spool.amend(restoring(erased));
    await database.all(sql`UPDATE firsts SET metadata_hash = amended.metadata_hash
      FROM ${await keysOf(spool)} AS amended WHERE firsts.number = amended.number`);
    await chooseActions(writer);
  }
  for (const table of ["entries", "firsts"]) await database.all(raw(`DROP TABLE ${table}`));
  return pipedRun;
}

async function keysOf(spool: Spool): Promise<Sql> {
  return sql`(SELECT * EXCLUDE (metadata, typed), md5_number(metadata || typed) AS metadata_hash
    FROM ${await spool.keys.table(KEY_COLUMNS)})`;
}

/** A document whose file is reached by another link is written with the source that it has. */
async function chooseActions({ database }: CorpusWriter): Promise<void> {
  await database.all(
    raw(`CREATE OR REPLACE TABLE plan AS
    SELECT new.number, new.id, new.id_origin, new.source, new.place, new.sentences, new.characters, new.same_text, new.content_hash, old.id IS NOT NULL AS is_stored,
      if(new.source = old.source, old.stored_source, new.source) AS written_source,
      (new.content_hash = old.content_hash AND new.metadata_hash = old.metadata_hash) IS TRUE AS is_same,
      if(new.source <> old.source AND new.content_hash <> old.content_hash, old.source, NULL) AS other_source,
      CASE WHEN new.number IN (SELECT number FROM namesakes WHERE is_there) THEN 'refuse'
        WHEN new.number IN (SELECT number FROM twins) THEN 'keep'
        WHEN is_same AND new.source = old.source AND new.id_origin = old.id_origin THEN 'keep'
        WHEN new.content_hash IN (SELECT content_hash FROM stored) THEN 'copy' ELSE 'parse' END AS action
    FROM firsts AS new LEFT JOIN stored AS old USING (id)`),
  );
  // A part of a text is read after those before it, so they are parsed again with it.
  await database.all(
    raw(`UPDATE plan SET action = 'parse'
    FROM (SELECT same_text, max(number) AS last FROM plan WHERE action = 'parse' GROUP BY same_text) AS changed
    WHERE plan.same_text = changed.same_text AND number < last AND action <> 'refuse'`),
  );
}

/** The first record of an id is the document. A later one that differs is an error. */
async function reportRepeats({ database }: CorpusWriter, reporter: Reporter): Promise<void> {
  const repeats = database.stream<{
    id: string;
    place: string;
    first: string;
    is_same: boolean;
    id_origin: string;
  }>(
    raw(`SELECT id, later.place, firsts.place AS "first", later.id_origin,
        later.content_hash = firsts.content_hash AND later.metadata_hash = firsts.metadata_hash AS is_same
      FROM entries AS later JOIN firsts USING (id) WHERE later.number > firsts.number ORDER BY later.number`),
  );
  const same = { count: 0, example: "" };
  for await (const { id, place, first, is_same, id_origin } of repeats) {
    if (is_same || id_origin === "content") {
      if (same.count++ === 0) same.example = `${place} repeats ${first}`;
      continue;
    }
    const advice =
      id_origin === "path"
        ? "Index a folder that holds both files, so that their paths differ."
        : "Name a column of distinct values with --id-field, or index each file with an --id-prefix of its own.";
    reporter.fail({
      code: "INVALID_INPUT",
      message: `${place} is left out, since ${first} has the id ${quoted(id)} too. ${advice}`,
    });
  }
  if (same.count > 0) reporter.note(`${same.example} (such records: ${same.count}). Each is indexed once.`);
}

/** A record with an id of its own replaces the document of that id, whatever file it came from. */
async function reportTakenIds(
  { database }: CorpusWriter,
  { store }: IndexOptions,
  reporter: Reporter,
): Promise<void> {
  const [taken] = await database.all<{ id: string; place: string; other_source: string; count: number }>(
    raw(`SELECT id, place, other_source, count(*) OVER ()::DOUBLE AS count FROM plan
      WHERE other_source IS NOT NULL AND id_origin <> 'path' ORDER BY number LIMIT 1`),
  );
  if (!taken) return;
  reporter.note(
    `${taken.place} replaces the document ${quoted(taken.id)}, which came from ${resolve(store, taken.other_source)} (such records: ${taken.count}). To keep both, give --id-prefix.`,
  );
}
