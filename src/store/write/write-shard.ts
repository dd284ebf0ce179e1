import { link, rm, stat } from "node:fs/promises";
import { checksumOf, flush, randomName } from "../files.js";
import type { Shard } from "../manifest.js";
import { raw, type Sql, sql } from "../sql.js";
import {
  columnsOf,
  FORMAT_VERSION,
  type FormatVersion,
  KEYS,
  rowsIn,
  shardFile,
  TABLES,
  type Table,
  tablesIn,
} from "../tables.js";
import type { Staging } from "./staging.js";

/** Small enough that fetching a page reads little more than it needs. */
export const PARQUET = raw("(FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 32768, USE_TMP_FILE false)");

/**
 * Writes a shard into a staging folder, from a query for each table. In format 2 each row gets its document's place
 * in the shard, since joins by a small number are much quicker than joins by an id.
 */
export async function writeShard(
  staging: Staging,
  rowsOf: (table: Table) => Sql | Promise<Sql>,
  format: FormatVersion = FORMAT_VERSION,
): Promise<Shard> {
  const name = randomName();
  for (const table of tablesIn(format)) {
    const path = shardFile(staging.folder, table, name);
    const own = sql`(SELECT ${columnsOf(table, format)} FROM ${await rowsOf(table)})`;
    // `documents` comes first, and gives the other tables their numbers.
    const numbers =
      table === "documents"
        ? sql`SELECT document_id, (row_number() OVER (ORDER BY document_id) - 1)::INTEGER AS document_number FROM ${own}`
        : sql`SELECT document_id, document_number FROM ${rowsIn(staging.folder, "documents", [{ name }])}`;
    const rows = format === 1 ? own : sql`${own} JOIN (${numbers}) USING (document_id)`;
    await staging.database.all(sql`COPY (FROM ${rows} ORDER BY ${raw(KEYS[table])}) TO ${path} ${PARQUET}`);
    await flush(path);
  }
  return describeShard(staging, name, format);
}

/** Gives a corpus's shard a second name in a staging folder, so that its files outlast any commit that removes it. */
export async function stageShard(
  staging: Staging,
  corpus: string,
  shard: Pick<Shard, "name"> & Partial<Shard>,
  format: FormatVersion,
): Promise<Shard> {
  const name = randomName();
  for (const table of tablesIn(format))
    await link(shardFile(corpus, table, shard.name), shardFile(staging.folder, table, name));
  return shard.files ? { ...(shard as Shard), name } : describeShard(staging, name, format);
}

async function describeShard(
  { folder, database }: Staging,
  name: string,
  format: FormatVersion,
): Promise<Shard> {
  const [totals] = await database.all<Pick<Shard, "documents" | "sentences">>(
    sql`SELECT count(*)::DOUBLE AS documents, coalesce(sum(sentence_count), 0)::DOUBLE AS sentences
      FROM ${rowsIn(folder, "documents", [{ name }])}`,
  );
  const files = tablesIn(format).map(async (table) => {
    const path = shardFile(folder, table, name);
    return [table, { bytes: (await stat(path)).size, sha256: await checksumOf(path) }];
  });
  return { name, ...totals!, files: Object.fromEntries(await Promise.all(files)) };
}

export async function removeShards(folder: string, shards: readonly Pick<Shard, "name">[]): Promise<void> {
  for (const { name } of shards) {
    await Promise.all(TABLES.map((table) => rm(shardFile(folder, table, name), { force: true })));
  }
}
