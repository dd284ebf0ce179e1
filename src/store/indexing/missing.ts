// The documents that came from a run's paths and are no longer in them.
import { resolve } from "node:path";
import { quoted } from "../../fields/options.js";
import { raw, type Sql, sql, tableOf } from "../sql.js";
import { removeDocuments } from "../write/changes.js";
import type { CorpusWriter } from "../write/staging.js";
import type { IndexOptions, Reporter } from "./options.js";
import { isFolder, PIPED, sourceOf } from "./sources.js";
import type { Spool } from "./spool.js";

/** Whether the column `source` is one of some paths or lies under one. Sources start at the store, so `../..` holds `../a` too. */
function isUnder(paths: Sql): Sql {
  return sql`(source IN (SELECT source FROM ${paths}) OR
    EXISTS (FROM ${paths} AS path WHERE path.is_folder
      AND starts_with(stored.source, if(regexp_full_match(path.source, '[.][.](/[.][.])*'), '..', path.source) || '/')
      AND NOT starts_with(stored.source, path.source || '/../')))`;
}

/**
 * Lists them in the table `missing`, but for the text files whose text has just come under another id. Those have moved,
 * and are in `moves`. A trial with a `limit` misses nothing.
 */
export async function findMissing(
  { database }: CorpusWriter,
  spool: Spool,
  paths: readonly string[],
  { store, limit }: IndexOptions,
): Promise<void> {
  const given = paths.map((path) => ({ source: sourceOf(path, store), is_folder: isFolder(path) }));
  const columns = { source: "VARCHAR", is_folder: "BOOLEAN" };
  const [spoilt, skipped] = [await spool.spoilt.table(columns), await spool.skipped.table(columns)];
  const isSought =
    limit === undefined && given.length > 0 ? isUnder(tableOf(given, ["source", "is_folder"])) : raw("false");
  await database.all(sql`CREATE TABLE missing AS
    SELECT id, id_origin, source, content_hash, ${isUnder(spoilt)} AS is_spoilt, source IN (SELECT source FROM entries) AS is_read
    FROM stored WHERE source <> ${PIPED} AND id NOT IN (SELECT id FROM plan) AND ${isSought}
      AND (source IN (SELECT source FROM entries) OR NOT ${isUnder(skipped)})`);
  await database.all(
    raw(`CREATE TABLE moves AS
    WITH old AS (SELECT id, content_hash, row_number() OVER (PARTITION BY content_hash ORDER BY id) AS turn
        FROM missing WHERE id_origin = 'path' AND NOT is_spoilt),
      new AS (SELECT id, source, content_hash, row_number() OVER (PARTITION BY content_hash ORDER BY id) AS turn
        FROM plan ANTI JOIN stored USING (id, content_hash) WHERE action = 'copy' AND id_origin = 'path')
    SELECT old.id, new.id AS successor, new.source FROM old JOIN new USING (content_hash, turn)`),
  );
  await database.all(raw("DELETE FROM missing WHERE id IN (SELECT id FROM moves)"));
}

/** A row with no id that has left its file may have been corrected, or may be last month's. Only the user knows. */
export async function reportMissingRows(
  { database }: CorpusWriter,
  { store }: IndexOptions,
  reporter: Reporter,
): Promise<void> {
  const [rows] = await database.all<{ source: string; count: number }>(
    raw(
      "SELECT min(source) AS source, count(*)::DOUBLE AS count FROM missing WHERE id_origin = 'content' AND is_read AND NOT is_spoilt",
    ),
  );
  if (rows!.count === 0) return;
  reporter.wouldLose(
    `Records without ids that were indexed from ${resolve(store, rows!.source)} are no longer in it (such documents: ${rows!.count}).`,
  );
}

/** With `prune` it removes the missing documents, unless their files have errors. Gives how many ids have gone, by moves too. */
export async function removeMissing(
  writer: CorpusWriter,
  { store, prune = false, keep }: IndexOptions,
  reporter: Reporter,
): Promise<number> {
  const { database } = writer;
  if (prune) await removeDocuments(writer, raw("SELECT id FROM missing WHERE NOT is_spoilt"));
  const totals = await database.all<{ is_spoilt: boolean; count: number; id: string; source: string }>(
    raw(
      "SELECT is_spoilt, count(*)::DOUBLE AS count, min(id) AS id, arg_min(source, id) AS source FROM missing GROUP BY ALL ORDER BY ALL",
    ),
  );
  const [moves] = await database.all<{ count: number }>(raw("SELECT count(*)::DOUBLE AS count FROM moves"));
  let removed = moves!.count;
  for (const { is_spoilt, count, id, source } of totals) {
    if (prune && !is_spoilt) removed += count;
    else if (!keep) {
      reporter.note(
        `The document ${quoted(id)} from ${resolve(store, source)} was ${is_spoilt ? "not read" : "not found there"} (such documents: ${count}). They stay in the corpus ${is_spoilt ? "while their files have errors" : "unless you give --prune"}.`,
      );
    }
  }
  return removed;
}
