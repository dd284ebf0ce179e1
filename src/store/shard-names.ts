// In a corpus, a shard's name is the version of the commit that added it, a hyphen, and a random part.
import { join } from "node:path";
import { namesIn, randomName } from "./files.js";
import { TABLES, type Table } from "./tables.js";

export const SHARD_FILE = /^(\d{12}-\w+)\.parquet$/;

/** Versions sort as their names do. */
export function versionName(version: number): string {
  return String(version).padStart(12, "0");
}

export function newShardName(version: number): string {
  return `${versionName(version)}-${randomName()}`;
}

/** The version that the name of a shard or of a manifest begins with. */
export function versionIn(name: string): number {
  return Number.parseInt(name, 10);
}

/** Each shard that has a file in a corpus's folder, oldest first, with the tables that have one. */
export async function shardsOnDisk(corpus: string): Promise<Map<string, Table[]>> {
  const files = await Promise.all(TABLES.map((table) => namesIn(join(corpus, table))));
  const shards = new Map<string, Table[]>();
  for (const [index, table] of TABLES.entries()) {
    for (const file of files[index]!) {
      const name = SHARD_FILE.exec(file)?.[1];
      if (name) shards.set(name, [...(shards.get(name) ?? []), table]);
    }
  }
  return new Map([...shards].sort(([left], [right]) => (left < right ? -1 : 1)));
}
