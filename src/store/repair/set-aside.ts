// What a repair takes out of a corpus goes to `_set-aside/<version>/`, in the folders that it had.
// A file that is known to be damaged gets the ending `.damaged`.
import { link, mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { flush, namesIn, randomName } from "../files.js";
import { tryQuery } from "../health/try-query.js";
import { MANIFEST_FOLDER, SET_ASIDE_FOLDER } from "../layout.js";
import { newShardName } from "../shard-names.js";
import { parquetFiles, type Sql, sql } from "../sql.js";
import { TABLES, type Table } from "../tables.js";
import type { CorpusWriter, Staging } from "../write/staging.js";
import { PARQUET } from "../write/write-shard.js";
import type { FoundShard, Stock } from "./take-stock.js";

const DAMAGED = ".damaged";

/** Links the files of some shards, and the manifests that cannot be read, into a new folder. Gives it, unless there are no such files. */
export async function setAside(
  { corpus }: CorpusWriter,
  { version, unreadManifests }: Stock,
  shards: readonly FoundShard[],
): Promise<string | null> {
  const folder = join(corpus, SET_ASIDE_FOLDER, newShardName(version + 1));
  const files = [
    ...unreadManifests.map((name) => ({ path: join(MANIFEST_FOLDER, name), isDamaged: true })),
    ...shards.flatMap(({ name, tables, damaged }) =>
      tables.map((table) => ({ path: join(table, `${name}.parquet`), isDamaged: damaged.includes(table) })),
    ),
  ];
  if (files.length === 0) return null;
  for (const { path, isDamaged } of files) {
    const target = join(folder, isDamaged ? path + DAMAGED : path);
    await mkdir(dirname(target), { recursive: true });
    await link(join(corpus, path), target);
    await flush(dirname(target), "folder");
  }
  for (const made of [folder, dirname(folder), corpus]) await flush(made, "folder");
  return folder;
}

/** The folder of a table in each of a corpus's repairs. It need not exist. */
export async function setAsideFolders(corpus: string, table: Table): Promise<string[]> {
  const repairs = await namesIn(join(corpus, SET_ASIDE_FOLDER));
  return repairs.map((repair) => join(corpus, SET_ASIDE_FOLDER, repair, table));
}

/** A set-aside file, with those of some ids that it has rows for. They are undefined if it cannot be decoded. */
interface SearchedFile {
  path: string;
  table: Table;
  ids: string[] | undefined;
}

/** The files of each shard that a corpus has set aside, searched for some documents. */
export async function searchSetAside(corpus: string, ids: Sql): Promise<SearchedFile[][]> {
  const shards = new Map<string, SearchedFile[]>();
  for (const repair of await namesIn(join(corpus, SET_ASIDE_FOLDER))) {
    for (const table of TABLES) {
      for (const name of await namesIn(join(corpus, SET_ASIDE_FOLDER, repair, table))) {
        if (name.startsWith(".")) continue;
        const path = join(corpus, SET_ASIDE_FOLDER, repair, table, name);
        const rows = await tryQuery<{ id: string }>(
          sql`SELECT DISTINCT document_id AS id FROM ${parquetFiles([path])} WHERE document_id IN (${ids})`,
        );
        const shard = join(repair, name.split(".")[0]!);
        shards.set(shard, [...(shards.get(shard) ?? []), { path, table, ids: rows?.map(({ id }) => id) }]);
      }
    }
  }
  return [...shards.values()];
}

/** Writes a set-aside shard's files again without some documents. Gives the files that cannot be, and may hold them. */
export async function eraseFromSetAside(
  { folder }: Staging,
  files: readonly SearchedFile[],
  ids: Sql,
): Promise<string[]> {
  const sound = files.filter(({ path, ids }) => ids !== undefined && !path.endsWith(DAMAGED));
  const hasAny = (file: SearchedFile): boolean => (file.ids?.length ?? 0) > 0;
  // Only these tables have a row for every document with any text.
  const isListed = sound.some(({ table }) => table === "documents" || table === "sentences");
  if (isListed && !files.some(hasAny)) return [];
  const remains = files.filter((file) => !sound.includes(file)).map(({ path }) => path);
  for (const { path } of sound.filter(hasAny)) {
    const draft = join(folder, randomName());
    const rows = sql`SELECT * EXCLUDE (filename) FROM ${parquetFiles([path])} WHERE document_id NOT IN (${ids})`;
    if (await tryQuery(sql`COPY (${rows}) TO ${draft} ${PARQUET}`)) {
      await flush(draft);
      await rename(draft, path);
    } else remains.push(path);
  }
  return remains;
}
