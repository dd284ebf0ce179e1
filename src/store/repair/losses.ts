import { rowsOf } from "../reparse/stored-entries.js";
import { versionIn } from "../shard-names.js";
import { joined, sql } from "../sql.js";
import { tablesIn } from "../tables.js";
import type { Staging } from "../write/staging.js";
import type { Stock } from "./take-stock.js";

export interface Losses {
  /** The ids of the documents that are no longer in the corpus. */
  lost: string[];
  /** How many more are gone, of which no readable file has even the id. */
  unnamed: number;
}

/** Names the documents that any table has a trace of, and that the table `holders` has no place for. */
export async function findLosses(
  { database }: Staging,
  { manifest, shards }: Stock,
  note: (message: string) => void,
): Promise<Losses> {
  const lost = new Set<string>();
  let unnamed = 0;
  const hasLater = shards.some(({ name }) => versionIn(name) > (manifest?.version ?? 0));
  for (const shard of shards.filter(({ origin, belongs }) => !origin || !belongs)) {
    const traces = tablesIn(shard.formatVersion).map(
      (table) => sql`SELECT document_id FROM ${rowsOf(shard, table)}`,
    );
    const rows = await database.all<{ id: string; is_placed: boolean }>(
      sql`SELECT document_id AS id, document_id IN (SELECT document_id FROM holders) AS is_placed FROM (${joined(traces, " UNION ")})`,
    );
    for (const { id } of rows.filter(({ is_placed }) => !is_placed)) lost.add(id);
    if (!shard.listed) continue;
    if (shard.tables.length > 0 || !hasLater) unnamed += Math.max(shard.listed.documents - rows.length, 0);
    else {
      note(
        `The manifest is older than some shards, and its shard ${shard.name} is gone (documents: ${shard.listed.documents}). A later commit is taken to have merged or replaced it.`,
      );
    }
  }
  return { lost: [...lost].sort(), unnamed };
}
