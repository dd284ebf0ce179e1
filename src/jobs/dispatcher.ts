import type { Queue } from "bullmq";
import { randomName } from "../store/files.js";
import type { Entry } from "../store/write/entry.js";
import type { ParseEvent } from "../store/write/parse-entries.js";
import type { Payloads } from "./payloads.js";
import { type JobData, type JobResult, UNWANTED } from "./protocol.js";

/** A document that has failed this often in a job of its own is given up. */
const MAX_TRIES = 3;

/** How long BullMQ keeps a finished job, in seconds, if its indexer has died and does not remove it. */
const KEPT = { age: 3600 };

interface Batch {
  entries: Entry[];
  tries: number;
}

/**
 * The jobs of one run that are under way. This list is the truth, and Redis only a copy: a job that Redis has lost
 * is queued again, and a result counts once. A job that fails is halved, until the document to blame fails alone.
 */
export class Dispatcher {
  readonly #batches = new Map<string, Batch>();
  #isCancelled = false;

  constructor(
    private readonly queue: Queue<JobData>,
    private readonly payloads: Payloads,
    private readonly data: JobData,
  ) {}

  get size(): number {
    return this.#batches.size;
  }

  async add(entries: Entry[], tries = 0): Promise<void> {
    const jobId = `job-${randomName()}`;
    this.#batches.set(jobId, { entries, tries });
    if (this.#isCancelled) return;
    await this.payloads.put(jobId, "entries", entries);
    await this.queue.add("parse", this.data, { jobId, removeOnComplete: KEPT, removeOnFail: KEPT });
  }

  /** What has become of the jobs since the last call. */
  async collect(): Promise<ParseEvent[]> {
    const ids = [...this.#batches.keys()];
    const states = await Promise.all(ids.map((id) => this.queue.getJobState(id)));
    const events: ParseEvent[][] = [];
    for (const [index, id] of ids.entries()) {
      const state = states[index];
      if (state !== "completed" && state !== "failed" && state !== "unknown") continue;
      const batch = this.#batches.get(id)!;
      const result = state === "completed" && (await this.payloads.get(id, "result"));
      const reason = state === "failed" && (await this.queue.getJob(id))?.failedReason;
      this.#batches.delete(id);
      await this.#remove(id);
      if (result) events.push(eventsOf(batch, result));
      else if (reason && reason !== UNWANTED) events.push(await this.#retry(batch, reason));
      else await this.add(batch.entries, batch.tries);
    }
    return events.flat();
  }

  /** Keeps the jobs' payloads from expiring. */
  async renew(): Promise<void> {
    await Promise.all([...this.#batches.keys()].map((id) => this.payloads.renew(id)));
  }

  /** Takes all the texts out of Redis, with the jobs that no worker has begun, and sends no more. */
  async cancel(): Promise<void> {
    this.#isCancelled = true;
    await Promise.all([...this.#batches.keys()].map((id) => this.#remove(id)));
  }

  async #remove(id: string): Promise<void> {
    await Promise.all([this.payloads.remove(id), this.queue.remove(id)]);
  }

  /** Queues a failed batch again, in halves if it can be halved. It gives events only if it gives a document up. */
  async #retry({ entries, tries }: Batch, reason: string): Promise<ParseEvent[]> {
    // The parts of one text are read together, so they are cut apart only when all else has failed.
    const cuts = [...entries.keys()].filter((at) => at > 0 && !entries[at]!.sameText?.place);
    const half = cuts[(cuts.length - 1) >> 1] ?? (tries + 1 < MAX_TRIES ? 0 : entries.length >> 1);
    if (half > 0) for (const part of [entries.slice(0, half), entries.slice(half)]) await this.add(part);
    else if (tries + 1 < MAX_TRIES) await this.add(entries, tries + 1);
    else {
      const { id, place, input } = entries[0]!;
      const message = `${MAX_TRIES} workers died or failed on it (${reason}).`;
      return [
        { kind: "failure", id, place, error: { code: "WORKER_FAILED", message } },
        { kind: "progress", characters: input.text.length, sentences: 0 },
      ];
    }
    return [];
  }
}

function eventsOf({ entries }: Batch, { shards, failures, sentences, foreign }: JobResult): ParseEvent[] {
  const characters = entries.reduce((sum, { input }) => sum + input.text.length, 0);
  return [
    ...failures,
    ...shards.map((shard) => ({ kind: "shard", shard }) as const),
    { kind: "progress", characters, sentences, foreign },
  ];
}
