import type { Redis } from "ioredis";
import { KEY_PREFIX } from "./protocol.js";

/** A process that has not announced itself for this long has gone. */
const LIFETIME_SECONDS = 20;

/** The running processes of one kind. Each announces itself every few seconds, so one that is killed drops out. */
class Presence<Member> {
  constructor(
    private readonly redis: Redis,
    private readonly key: string,
  ) {}

  async announce(member: Member): Promise<void> {
    const now = await this.#now();
    await Promise.all([
      this.redis.zadd(this.key, now, JSON.stringify(member)),
      this.redis.zremrangebyscore(this.key, "-inf", `(${now - LIFETIME_SECONDS}`),
      this.redis.expire(this.key, LIFETIME_SECONDS),
    ]);
  }

  async withdraw(member: Member): Promise<void> {
    await this.redis.zrem(this.key, JSON.stringify(member));
  }

  async list(): Promise<Member[]> {
    const members = await this.redis.zrangebyscore(this.key, (await this.#now()) - LIFETIME_SECONDS, "+inf");
    return members.map((member) => JSON.parse(member));
  }

  /** The time in seconds by Redis's clock, since those of the machines may differ. */
  async #now(): Promise<number> {
    return Number((await this.redis.time())[0]);
  }
}

export interface Indexer {
  /** The name of its staging folder. */
  run: string;
  signature: string;
}

/** All the indexers, whatever their model. */
export function indexersIn(redis: Redis): Presence<Indexer> {
  return new Presence(redis, `${KEY_PREFIX}:indexers`);
}

/** The ids of one queue's workers. BullMQ's own list needs CLIENT LIST, which `-@admin` forbids. */
export function workersOf(redis: Redis, queueName: string): Presence<string> {
  return new Presence(redis, `${KEY_PREFIX}:workers:${queueName}`);
}
