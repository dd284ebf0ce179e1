import type { Queue } from "bullmq";
import { randomName } from "../store/files.js";
import type { Entry } from "../store/write/entry.js";
import type { ParseEvent } from "../store/write/parse-entries.js";
import { type JobData, type JobResult, UNWANTED } from "./protocol.js";

/** A document that has failed this often in a job of its own is given up. */
const MAX_TRIES = 3;

/** Redis forgets the jobs of an indexer that died this long after they end. */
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

  constructor(
    private readonly queue: Queue<JobData, JobResult>,
    private readonly common: Omit<JobData, "entries">,
  ) {}

  get size(): number {
    return this.#batches.size;
  }

  async add(entries: Entry[], tries = 0): Promise<void> {
    const jobId = `job-${randomName()}`;
    this.#batches.set(jobId, { entries, tries });
    await this.queue.add(
      "parse",
      { ...this.common, entries },
      { jobId, removeOnComplete: KEPT, removeOnFail: KEPT },
    );
  }

  /** What has become of the jobs since the last call. */
  async *collect(): AsyncGenerator<ParseEvent> {
    const ids = [...this.#batches.keys()];
    const states = await Promise.all(ids.map((id) => this.queue.getJobState(id)));
    for (const [index, id] of ids.entries()) {
      const state = states[index];
      if (state !== "completed" && state !== "failed" && state !== "unknown") continue;
      const batch = this.#batches.get(id)!;
      const job = await this.queue.getJob(id);
      this.#batches.delete(id);
      await this.queue.remove(id);
      if (state === "completed" && job?.returnvalue) yield* eventsOf(batch, job.returnvalue);
      else if (state === "failed" && job?.failedReason && job.failedReason !== UNWANTED)
        yield* this.#retry(batch, job.failedReason);
      else await this.add(batch.entries, batch.tries);
    }
  }

  /** Takes back the jobs that no worker has begun. */
  async cancel(): Promise<void> {
    await Promise.all([...this.#batches.keys()].map((id) => this.queue.remove(id)));
  }

  async *#retry({ entries, tries }: Batch, reason: string): AsyncGenerator<ParseEvent> {
    const half = entries.length >> 1;
    if (half > 0) for (const part of [entries.slice(0, half), entries.slice(half)]) await this.add(part);
    else if (tries + 1 < MAX_TRIES) await this.add(entries, tries + 1);
    else {
      const { id, place, input } = entries[0]!;
      const message = `${MAX_TRIES} workers died or failed on it (${reason}).`;
      yield { kind: "failure", id, place, error: { code: "WORKER_FAILED", message } };
      yield { kind: "progress", characters: input.text.length, sentences: 0 };
    }
  }
}

function* eventsOf({ entries }: Batch, { shards, failures, sentences }: JobResult): Generator<ParseEvent> {
  yield* failures;
  for (const shard of shards) yield { kind: "shard", shard };
  yield {
    kind: "progress",
    characters: entries.reduce((sum, { input }) => sum + input.text.length, 0),
    sentences,
  };
}
