import type { Redis } from "ioredis";
import { KEY_PREFIX } from "./protocol.js";

/** An indexer that has not been heard of for this long has gone. */
const LIFETIME_SECONDS = 20;

const KEY = `${KEY_PREFIX}:indexers`;

export interface Indexer {
  /** The name of its staging folder. */
  run: string;
  signature: string;
}

/** By Redis's clock, since those of the machines may differ. */
async function nowAt(redis: Redis): Promise<number> {
  return Number((await redis.time())[0]);
}

/** Says, for a while, that an indexer is running. */
export async function announce(redis: Redis, indexer: Indexer): Promise<void> {
  await redis
    .multi()
    .zadd(KEY, await nowAt(redis), JSON.stringify(indexer))
    .expire(KEY, LIFETIME_SECONDS)
    .exec();
}

export async function withdraw(redis: Redis, indexer: Indexer): Promise<void> {
  await redis.zrem(KEY, JSON.stringify(indexer));
}

export async function runningIndexers(redis: Redis): Promise<Indexer[]> {
  const members = await redis.zrangebyscore(KEY, (await nowAt(redis)) - LIFETIME_SECONDS, "+inf");
  return members.map((member) => JSON.parse(member));
}
