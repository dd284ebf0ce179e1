import type { Redis } from "ioredis";
import type { Entry } from "../store/write/entry.js";
import { type JobResult, KEY_PREFIX } from "./protocol.js";

/** How long a payload outlives the last time that its indexer renewed it. */
const LIFETIME_SECONDS = 60;

interface Parts {
  entries: Entry[];
  result: JobResult;
}

const PARTS = ["entries", "result"] as const;

/**
 * The documents and the results of jobs. BullMQ keeps a job until someone removes it, so these are kept beside the
 * jobs, in keys that expire. Users' texts then leave Redis however the indexer ends.
 */
export class Payloads {
  constructor(private readonly redis: Redis) {}

  async put<Part extends keyof Parts>(jobId: string, part: Part, value: Parts[Part]): Promise<void> {
    await this.redis.set(keyOf(jobId, part), JSON.stringify(value), "EX", LIFETIME_SECONDS);
  }

  /** It gives null if the payload has expired, or Redis has lost it. */
  async get<Part extends keyof Parts>(jobId: string, part: Part): Promise<Parts[Part] | null> {
    return JSON.parse((await this.redis.get(keyOf(jobId, part))) ?? "null");
  }

  async renew(jobId: string): Promise<void> {
    await Promise.all(PARTS.map((part) => this.redis.expire(keyOf(jobId, part), LIFETIME_SECONDS)));
  }

  async remove(jobId: string): Promise<void> {
    await this.redis.del(PARTS.map((part) => keyOf(jobId, part)));
  }
}

function keyOf(jobId: string, part: keyof Parts): string {
  return `${KEY_PREFIX}:${part}:${jobId}`;
}
