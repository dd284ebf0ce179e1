// A whole text file's id is its name, so two files can claim one id, and one file can be reached under two.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { quoted } from "../../fields/options.js";
import { raw, type Sql, sql } from "../sql.js";
import { RowFile } from "../write/row-file.js";
import type { CorpusWriter } from "../write/staging.js";
import type { IndexOptions, Reporter } from "./options.js";
import { PIPED } from "./sources.js";

const UNNUMBERED = raw("regexp_replace(id, '-[0-9]{1,15}$', '')");

/**
 * Settles the ids of text files in the table `entries`, and lists in `namesakes` those whose id another file's document
 * has. With `keep` there are none, since each gets the next free number, as in `notes.txt-2`. An exact copy of that other
 * file is in `twins`. It leaves the document to the original, or a later edit of the copy would replace the original's text.
 */
export async function settleFileIds(writer: CorpusWriter, { store, keep }: IndexOptions): Promise<void> {
  const { database } = writer;
  // A file keeps the id that it was numbered under, or that it has by another link. So does one that is now reached
  // from another folder, if it is edited or its new id is taken. It could not be seen to have moved.
  const isPathTo = (id: string): Sql => raw(`ends_with('/' || old.source, '/' || ${id})`);
  const cannotMove = sql`${isPathTo("old.id")} AND ${isPathTo("entries.id")}
    AND (old.content_hash <> entries.content_hash OR entries.id IN (SELECT id FROM stored))`;
  await database.all(sql`UPDATE entries SET id = old.id
    FROM (SELECT id, source, content_hash, ${UNNUMBERED} AS stem, source <> stored_source AND count(*) OVER (PARTITION BY source) = 1 AS is_linked
      FROM stored WHERE id_origin = 'path') AS old
    WHERE entries.id_origin = 'path' AND entries.source = old.source AND (old.is_linked OR old.stem = entries.id OR (${cannotMove}))
      AND old.id NOT IN (SELECT id FROM entries) AND (entries.id, entries.source) NOT IN (SELECT (id, source) FROM stored)`);

  const namesakes = new RowFile(join(writer.folder, "namesakes.jsonl"));
  const twins = new RowFile(join(writer.folder, "twins.jsonl"));
  // A document whose file comes under a new id in this run leaves its old one free.
  const rows = database.stream<{ number: number; other: string; is_same_text: boolean; is_same: boolean }>(
    raw(`SELECT number, old.source AS other, new.content_hash = old.content_hash AS is_same_text,
        is_same_text AND new.metadata_hash = old.metadata_hash AS is_same
      FROM entries AS new JOIN stored AS old USING (id) WHERE new.id_origin = 'path' AND new.source <> old.source
        AND NOT (old.id_origin = 'path' AND old.source IN (SELECT source FROM entries ANTI JOIN stored USING (id)))`),
  );
  for await (const { number, other, is_same_text, is_same } of rows) {
    const is_there = other !== PIPED && existsSync(resolve(store, other));
    if (is_there && is_same) await twins.add([{ number }]);
    // The same text under the same name, whose old file is gone, has only moved.
    else if (is_there || !is_same_text) await namesakes.add([{ number, other, is_there }]);
  }
  await database.all(sql`CREATE TABLE twins AS FROM ${await twins.table({ number: "DOUBLE" })}`);
  const columns = { number: "DOUBLE", other: "VARCHAR", is_there: "BOOLEAN" };
  await database.all(sql`CREATE TABLE namesakes AS FROM ${await namesakes.table(columns)}`);
  if (!keep) return;
  await database.all(sql`UPDATE entries SET id = id || '-' || suffix FROM (
      SELECT number, coalesce(highest, 1) + row_number() OVER (PARTITION BY id ORDER BY number) AS suffix
      FROM entries SEMI JOIN namesakes USING (number) LEFT JOIN (
        SELECT ${UNNUMBERED} AS stem, max(TRY_CAST(regexp_extract(id, '-([0-9]{1,15})$', 1) AS BIGINT)) AS highest
        FROM (SELECT id FROM stored UNION SELECT id FROM entries) GROUP BY stem) ON stem = id) AS numbered
    WHERE entries.number = numbered.number`);
  await database.all(raw("DELETE FROM namesakes"));
}

/** A file never takes the place of another that still exists, and of one that is gone only with `prune`. */
export async function reportNamesakes(
  { database }: CorpusWriter,
  { store, prune }: IndexOptions,
  reporter: Reporter,
): Promise<void> {
  const rows = database.stream<{ id: string; place: string; other: string; is_there: boolean }>(
    raw("SELECT id, place, other, is_there FROM plan JOIN namesakes USING (number) ORDER BY number"),
  );
  const replaced = { count: 0, example: "" };
  for await (const { id, place, other, is_there } of rows) {
    if (is_there) {
      reporter.fail({
        code: "INVALID_INPUT",
        message: `${place} is left out, since the corpus has the id ${quoted(id)} from another file, ${resolve(store, other)}. To keep both, give --keep or --id-prefix. Not even --prune replaces the document of a file that exists: for that, first run "framespan store delete".`,
      });
    } else if (replaced.count++ === 0) {
      replaced.example = `${place} would replace the document ${quoted(id)}, which came from ${resolve(store, other)}`;
    }
  }
  if (replaced.count > 0 && !prune)
    reporter.wouldLose(`${replaced.example} (such files: ${replaced.count}).`);
}
