import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { quoted } from "../../fields/options.js";
import { raw, sql } from "../sql.js";
import { rowsIn } from "../tables.js";
import { type CorpusWriter, commit } from "../write/commit.js";
import { numberCopies } from "./number-copies.js";
import type { IndexOptions, Reporter } from "./options.js";
import type { Spool } from "./spool.js";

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
};

/**
 * Compares a spool with the corpus, into two tables of the writer's database. `stored` has the corpus's documents.
 * `plan` has a row for each id of the spool, whose `action` is `keep`, `copy` (the parse of a stored document with
 * the same content), `parse` or `refuse`.
 */
export async function makePlan(
  writer: CorpusWriter,
  spool: Spool,
  options: IndexOptions,
  reporter: Reporter,
): Promise<void> {
  const { database, corpus } = writer;
  await commit(writer, async ({ shards }) => {
    await database.all(sql`CREATE OR REPLACE TABLE stored AS
      SELECT document_id AS id, id_origin, source, content_hash, md5_number(metadata || coalesce(typed, 0)) AS metadata_hash
      FROM ${rowsIn(corpus, "documents", shards)} LEFT JOIN (
        SELECT document_id, count(*) AS typed FROM ${rowsIn(corpus, "metadata", shards)}
        WHERE type <> 'text' GROUP BY document_id) USING (document_id)`);
    return undefined;
  });
  await database.all(sql`CREATE TABLE entries AS
    SELECT * EXCLUDE (metadata, typed), md5_number(metadata || typed) AS metadata_hash FROM ${await spool.keys.table(KEY_COLUMNS)}`);
  await numberCopies(writer, spool, options);
  await database.all(
    raw("CREATE TABLE firsts AS FROM entries WHERE number IN (SELECT min(number) FROM entries GROUP BY id)"),
  );
  await reportRepeats(writer, reporter);

  await database.all(
    raw(`CREATE TABLE plan AS
    SELECT new.number, new.id, new.id_origin, new.source, new.place, new.sentences, new.characters, new.content_hash, old.id IS NOT NULL AS is_stored,
      (new.content_hash = old.content_hash AND new.metadata_hash = old.metadata_hash) IS TRUE AS is_same,
      if(new.source <> old.source AND new.content_hash <> old.content_hash, old.source, NULL) AS other_source,
      CASE WHEN is_same AND new.source = old.source AND new.id_origin = old.id_origin THEN 'keep'
        WHEN new.content_hash IN (SELECT content_hash FROM stored) THEN 'copy' ELSE 'parse' END AS action
    FROM firsts AS new LEFT JOIN stored AS old USING (id)`),
  );
  for (const table of ["entries", "firsts"]) await database.all(raw(`DROP TABLE ${table}`));
  await reportClashes(writer, options, reporter);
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

/** A file does not take the place of another that merely has the same name. A record with an id of its own may. */
async function reportClashes(
  { database }: CorpusWriter,
  { store }: IndexOptions,
  reporter: Reporter,
): Promise<void> {
  const clashes = database.stream<{ id: string; place: string; id_origin: string; other_source: string }>(
    raw("SELECT id, place, id_origin, other_source FROM plan WHERE other_source IS NOT NULL ORDER BY number"),
  );
  const taken = { count: 0, example: "" };
  for await (const { id, place, id_origin, other_source } of clashes) {
    const other = resolve(store, other_source);
    if (id_origin === "path" && existsSync(other)) {
      await database.all(sql`UPDATE plan SET action = 'refuse' WHERE id = ${id}`);
      reporter.fail({
        code: "INVALID_INPUT",
        message: `${place} is left out, since the corpus has the id ${quoted(id)} from another file, ${other}. To keep both, give --id-prefix. To replace it, first run "framespan store delete".`,
      });
    } else if (taken.count++ === 0) {
      taken.example = `${place} replaces the document ${quoted(id)}, which came from ${other}`;
    }
  }
  if (taken.count > 0)
    reporter.note(`${taken.example} (such records: ${taken.count}). To keep both, give --id-prefix.`);
}
