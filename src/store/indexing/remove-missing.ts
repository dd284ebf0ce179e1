import { statSync } from "node:fs";
import { resolve } from "node:path";
import { quoted } from "../../fields/options.js";
import { raw, type Sql, sql, tableOf } from "../sql.js";
import { removeDocuments } from "../write/changes.js";
import type { CorpusWriter } from "../write/commit.js";
import { sourceOf } from "./make-entry.js";
import type { IndexOptions, Reporter } from "./options.js";
import type { Spool } from "./spool.js";

/** Whether the column `source` is one of some paths or lies under one. */
function isUnder(paths: Sql): Sql {
  return sql`(source IN (SELECT source FROM ${paths}) OR
    EXISTS (FROM ${paths} AS path WHERE path.is_folder AND starts_with(stored.source, path.source || '/')
      AND NOT starts_with(stored.source, path.source || '/../')))`;
}

/**
 * Deals with the documents that came from the run's paths and are no longer in them, and gives how many it removed.
 * A row with no id goes when its file is read without it, since an edit looks just like that. A file goes when its
 * text has come under another id, since it has moved. Any other stays, unless `prune` is given.
 */
export async function removeMissing(
  writer: CorpusWriter,
  spool: Spool,
  paths: readonly string[],
  { store, prune = false }: IndexOptions,
  reporter: Reporter,
): Promise<number> {
  const { database } = writer;
  const given = paths
    .filter((path) => path !== "-")
    .map((path) => ({ source: sourceOf(path, store), is_folder: isFolder(path) }));
  if (given.length === 0) return 0;
  const columns = { source: "VARCHAR", is_folder: "BOOLEAN" };
  const [spoilt, skipped] = [await spool.spoilt.table(columns), await spool.skipped.table(columns)];
  const read = sql`SELECT source FROM ${await spool.keys.table({ source: "VARCHAR" })}`;
  await database.all(sql`CREATE TABLE missing AS
    SELECT id, source, is_spoilt, NOT is_spoilt AND (${prune} OR (id_origin = 'content' AND source IN (${read})) OR
      (id_origin = 'path' AND content_hash IN (SELECT content_hash FROM plan WHERE action <> 'refuse'))) AS goes
    FROM (SELECT *, ${isUnder(spoilt)} AS is_spoilt FROM stored WHERE id NOT IN (SELECT id FROM plan)
      AND ${isUnder(tableOf(given, ["source", "is_folder"]))} AND (source IN (${read}) OR NOT ${isUnder(skipped)}))`);
  await removeDocuments(writer, raw("SELECT id FROM missing WHERE goes"));
  const totals = await database.all<{
    goes: boolean;
    is_spoilt: boolean;
    count: number;
    id: string;
    source: string;
  }>(
    raw(
      "SELECT goes, is_spoilt, count(*)::DOUBLE AS count, min(id) AS id, arg_min(source, id) AS source FROM missing GROUP BY ALL ORDER BY ALL",
    ),
  );
  for (const { is_spoilt, count, id, source } of totals.filter(({ goes }) => !goes)) {
    reporter.note(
      `The document ${quoted(id)} from ${resolve(store, source)} was ${is_spoilt ? "not read" : "not found there"} (such documents: ${count}). They stay in the corpus ${is_spoilt ? "while their files have errors" : "unless you give --prune"}.`,
    );
  }
  return totals.find(({ goes }) => goes)?.count ?? 0;
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
