import { setTimeout } from "node:timers/promises";
import { DelayedError, type Job, UnrecoverableError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { FramespanError } from "../errors.js";
import type { Parser } from "../host/parser.js";
import { connect } from "./connect.js";
import { parseJob } from "./parse-job.js";
import { runningIndexers } from "./presence.js";
import {
  type JobData,
  type JobResult,
  KEY_PREFIX,
  LOCK_DURATION,
  queueNameOf,
  signatureOf,
  UNWANTED,
} from "./protocol.js";

export interface WorkerOptions {
  /** Redis's address. */
  queue: string;
  /** Where this machine has the store. By default, at the same path as the indexer. */
  store?: string | undefined;
  /** Aborting it ends the worker after its job. */
  signal: AbortSignal;
  onNote(message: string): void;
}

const WATCH_INTERVAL = 1000;

/** Parses jobs until it is stopped. It rejects if it has another model than the indexers, or cannot write to their store. */
export async function runWorker(
  parser: Parser,
  { queue, store, signal, onNote }: WorkerOptions,
): Promise<void> {
  const redis = await connect(queue, onNote);
  let unfitness: FramespanError | undefined;

  async function work(job: Job<JobData>, token?: string): Promise<JobResult> {
    const isWanted = async (): Promise<boolean> =>
      (await runningIndexers(redis)).some(({ run }) => run === job.data.staging);
    if (!(await isWanted())) throw new UnrecoverableError(UNWANTED);
    try {
      const result = await parseJob(parser, store ?? job.data.store, job.data);
      onNote(`Parsed ${result.sentences} sentences of ${job.data.entries.length} documents.`);
      return result;
    } catch (error) {
      if (!(error instanceof FramespanError && error.code.startsWith("STORE_") && (await isWanted())))
        throw error;
      // The fault is this machine's, so the job goes back unblamed.
      unfitness = error;
      await worker.pause(true);
      await job.moveToDelayed(Date.now(), token);
      throw new DelayedError();
    }
  }

  const worker = new Worker<JobData, JobResult>(queueNameOf(parser), work, {
    connection: redis,
    prefix: KEY_PREFIX,
    lockDuration: LOCK_DURATION,
    stalledInterval: LOCK_DURATION / 3,
    // The indexer decides what becomes of a job whose worker died.
    maxStalledCount: 0,
  });
  // These are lost connections and lost locks. The first are told once, and the indexer makes up for both.
  worker.on("error", () => {});
  onNote(`Working with ${signatureOf(parser)}.`);
  try {
    while (!signal.aborted && !unfitness) {
      const watching = redis.status === "ready" ? checkModel(redis, signatureOf(parser)) : undefined;
      await Promise.race([
        Promise.all([watching, setTimeout(WATCH_INTERVAL)]),
        setTimeout(2 * WATCH_INTERVAL),
      ]);
    }
    if (unfitness) throw unfitness;
  } finally {
    await worker.close(redis.status !== "ready");
    redis.disconnect();
  }
}

async function checkModel(redis: Redis, own: string): Promise<void> {
  const wanted = (await runningIndexers(redis)).map(({ signature }) => signature);
  if (wanted.length === 0 || wanted.includes(own)) return;
  throw new FramespanError(
    "MODEL_MISMATCH",
    `This worker is refused: it has ${own}, but the queue's jobs need ${wanted[0]}. Give it the indexer's --model and --decoder.`,
  );
}
