import { open } from "node:fs/promises";
import { checksumOf, hasCode, isAbsent, sizeOf } from "../files.js";
import type { Shard } from "../manifest.js";
import { raw, type Sql, sql } from "../sql.js";
import { columnsOf, type FormatVersion, rowsIn, shardFile, type Table, tablesIn } from "../tables.js";
import { tryQuery } from "./try-query.js";

/**
 * How closely files are looked at. `sizes` reads almost nothing. `checksums` reads every file that has one.
 * `contents` also decodes the files that have none, as those of release 1.0 do not.
 */
export type Depth = "sizes" | "checksums" | "contents";

/** A shard that a manifest names, or one of which only the name is known. */
export type ShardClaim = Pick<Shard, "name"> & Partial<Shard>;

const PARQUET_MAGIC = "PAR1";

/** A fault of a shard's file, as a user is told of it. */
export function describeFaults({ name }: ShardClaim, faults: ReadonlyMap<Table, string>): string[] {
  return Array.from(faults, ([table, fault]) => `${table}/${name}.parquet ${fault}`);
}

/** The damaged files of a shard, by table, each with the end of a sentence that says what is wrong. */
export async function shardFaults(
  corpus: string,
  shard: ShardClaim,
  format: FormatVersion,
  depth: Depth,
): Promise<Map<Table, string>> {
  const tables = tablesIn(format);
  const found = await Promise.all(
    tables.map((table) => fileFault(shardFile(corpus, table, shard.name), shard.files?.[table], depth)),
  );
  const faults = new Map(tables.flatMap((table, index) => (found[index] ? [[table, found[index]]] : [])));
  if (depth !== "contents" || shard.files) return faults;
  // `documents` comes first, and the other tables are held to it if it is sound.
  for (const table of tables.filter((each) => !faults.has(each))) {
    const fault = await contentFault(corpus, shard, table, format, !faults.has("documents"));
    if (fault) faults.set(table, fault);
  }
  return faults;
}

async function fileFault(
  path: string,
  expected: { bytes: number; sha256: string } | undefined,
  depth: Depth,
): Promise<string | undefined> {
  try {
    const bytes = await sizeOf(path);
    if (bytes === undefined) return "is missing";
    if (!expected) return (await endsAsParquet(path, bytes)) ? undefined : "is cut short";
    if (bytes !== expected.bytes) return `has ${bytes} bytes, not ${expected.bytes}`;
    if (depth !== "sizes" && (await checksumOf(path)) !== expected.sha256)
      return "does not have its checksum";
    return undefined;
  } catch (error) {
    if (isAbsent(error)) return "is missing";
    // Any other failure, such as a refused permission, says nothing of the file's bytes.
    if (hasCode(error, "EIO")) return "cannot be read";
    throw error;
  }
}

async function endsAsParquet(path: string, bytes: number): Promise<boolean> {
  const { length } = PARQUET_MAGIC;
  if (bytes <= 2 * length) return false;
  const handle = await open(path);
  const { buffer } = await handle
    .read(Buffer.alloc(length), 0, length, bytes - length)
    .finally(() => handle.close());
  return buffer.toString() === PARQUET_MAGIC;
}

async function contentFault(
  corpus: string,
  shard: ShardClaim,
  table: Table,
  format: FormatVersion,
  hasDocuments: boolean,
): Promise<string | undefined> {
  const fits = hasDocuments ? fitsShard(table, shard, rowsIn(corpus, "documents", [shard])) : raw("true");
  const rows = await tryQuery<{ fits: boolean }>(
    sql`SELECT max(hash(${columnsOf(table, format)})), ${fits} AS fits FROM ${rowsIn(corpus, table, [shard])}`,
  );
  if (!rows) return "cannot be decoded";
  return rows[0]!.fits ? undefined : "does not have the rows of its shard";
}

/** An aggregate over a table's rows: whether they agree with the shard's counts and its `documents`. */
function fitsShard(table: Table, { documents: count, sentences }: ShardClaim, documents: Sql): Sql {
  if (table === "documents") {
    return count === undefined
      ? raw("count(*) = count(DISTINCT document_id)")
      : sql`count(DISTINCT document_id) = ${count} AND sum(sentence_count) = ${sentences!}`;
  }
  const belongs = sql`coalesce(bool_and(document_id IN (SELECT document_id FROM ${documents})), true)`;
  return table === "sentences" || table === "tokens"
    ? sql`${belongs} AND count(DISTINCT (document_id, sentence)) = (SELECT sum(sentence_count) FROM ${documents})`
    : belongs;
}
