import type { Shard } from "../manifest.js";
import { rowsIn } from "../tables.js";
import { commit } from "./commit.js";
import type { CorpusWriter } from "./staging.js";
import { writeShard } from "./write-shard.js";

/** Shards are merged up to this many sentences. Changing one document rewrites its shard, which takes seconds. */
export const SHARD_SENTENCES = 100_000;

/** While indexing, this many shards of like size are merged, so that a sentence is rewritten only a few times. */
const FAN_IN = 8;

const MAX_MERGED_SHARDS = 256;

function sizeOf({ sentences, documents }: Shard): number {
  return Math.max(sentences, documents);
}

/** The smallest shards that fit in one. */
function smallest(shards: readonly Shard[]): Shard[] {
  let total = 0;
  const sorted = shards.toSorted((left, right) => sizeOf(left) - sizeOf(right)).slice(0, MAX_MERGED_SHARDS);
  return sorted.filter((shard) => {
    total += sizeOf(shard);
    return total <= SHARD_SENTENCES;
  });
}

function crowdedTier(shards: readonly Shard[]): Shard[] {
  const tiers: Shard[][] = [];
  for (const shard of shards.filter((each) => sizeOf(each) <= SHARD_SENTENCES / 2)) {
    const tier = Math.floor(Math.log(sizeOf(shard)) / Math.log(FAN_IN));
    tiers[tier] = [...(tiers[tier] ?? []), shard];
  }
  return smallest(tiers.find((tier) => tier?.length >= FAN_IN) ?? []);
}

/** Merges small shards: `all` that can be, or only those of a size that has become `crowded`. */
export async function compact(writer: CorpusWriter, which: "all" | "crowded"): Promise<void> {
  for (let isDone = false; !isDone; ) {
    await commit(writer, async ({ shards, formatVersion }) => {
      const removed = which === "all" ? smallest(shards) : crowdedTier(shards);
      isDone = removed.length < 2;
      if (isDone) return undefined;
      return {
        removed,
        rewritten: [
          await writeShard(writer, (table) => rowsIn(writer.corpus, table, removed), formatVersion),
        ],
      };
    });
  }
}
