import { rm } from "node:fs/promises";
import { flush, randomName } from "../files.js";
import type { Shard } from "../manifest.js";
import { raw, type Sql, sql } from "../sql.js";
import { columnsOf, KEYS, rowsIn, shardFile, TABLES, type Table } from "../tables.js";
import type { Staging } from "./staging.js";

/** Small enough that fetching a page reads little more than it needs. */
const PARQUET = raw("(FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 32768, USE_TMP_FILE false)");

/** Writes a shard into a staging folder, from a query for each table. */
export async function writeShard(
  { folder, database }: Staging,
  rowsOf: (table: Table) => Sql | Promise<Sql>,
): Promise<Shard> {
  const name = randomName();
  for (const table of TABLES) {
    const path = shardFile(folder, table, name);
    const rows = sql`SELECT ${columnsOf(table)} FROM ${await rowsOf(table)} ORDER BY ${raw(KEYS[table])}`;
    await database.all(sql`COPY (${rows}) TO ${path} ${PARQUET}`);
    await flush(path);
  }
  const [totals] = await database.all<Omit<Shard, "name">>(
    sql`SELECT count(*)::DOUBLE AS documents, coalesce(sum(sentence_count), 0)::DOUBLE AS sentences
      FROM ${rowsIn(folder, "documents", [{ name }])}`,
  );
  return { name, ...totals! };
}

export async function removeShards(folder: string, shards: readonly Shard[]): Promise<void> {
  for (const { name } of shards) {
    await Promise.all(TABLES.map((table) => rm(shardFile(folder, table, name), { force: true })));
  }
}
