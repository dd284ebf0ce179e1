import { basename } from "node:path";
import type { Manifest, Shard } from "../manifest.js";
import { type Sql, sql } from "../sql.js";
import { rowsIn } from "../tables.js";
import { type Change, commit } from "./commit.js";
import type { CorpusWriter } from "./staging.js";
import { removeShards, writeShard } from "./write-shard.js";

/** Adds staged shards to a corpus, in the place of any documents that have the same ids. */
export async function putShards(writer: CorpusWriter, added: readonly Shard[]): Promise<void> {
  const ids = sql`SELECT document_id FROM ${rowsIn(writer.folder, "documents", added)}`;
  await commit(writer, async (manifest) => ({ ...(await without(writer, manifest, ids)), added }));
  await removeShards(writer.folder, added);
}

/** @param ids A query of one column. */
export function removeDocuments(writer: CorpusWriter, ids: Sql): Promise<void> {
  return commit(writer, async (manifest) => {
    const change = await without(writer, manifest, ids);
    return change.removed.length > 0 ? change : undefined;
  });
}

/** The shards that hold any of some documents, with how many of them each holds. */
export async function shardsWith(
  { corpus, database }: CorpusWriter,
  { shards }: Manifest,
  ids: Sql,
): Promise<Map<Shard, number>> {
  const rows = await database.all<{ filename: string; count: number }>(
    sql`SELECT filename, count(*)::DOUBLE AS count FROM ${rowsIn(corpus, "documents", shards)}
      WHERE document_id IN (${ids}) GROUP BY filename`,
  );
  const byName = new Map(shards.map((shard) => [shard.name, shard]));
  return new Map(rows.map(({ filename, count }) => [byName.get(basename(filename, ".parquet"))!, count]));
}

/** Shards are written again without the documents, so no reader has to know of deletions. */
export async function without(writer: CorpusWriter, manifest: Manifest, ids: Sql): Promise<Change> {
  const holders = await shardsWith(writer, manifest, ids);
  const rewritten: Shard[] = [];
  for (const [shard, count] of holders) {
    if (count === shard.documents) continue;
    rewritten.push(
      await writeShard(
        writer,
        (table) => sql`${rowsIn(writer.corpus, table, [shard])} WHERE document_id NOT IN (${ids})`,
        manifest.formatVersion,
      ),
    );
  }
  return { removed: [...holders.keys()], rewritten };
}
