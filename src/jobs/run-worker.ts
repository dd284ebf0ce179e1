import { setTimeout } from "node:timers/promises";
import { DelayedError, type Job, UnrecoverableError, Worker } from "bullmq";
import { FramespanError } from "../errors.js";
import type { Parser } from "../host/parser.js";
import { Connection } from "./connection.js";
import { parseJob } from "./parse-job.js";
import { Payloads } from "./payloads.js";
import { type Indexer, indexersIn, workersOf } from "./presence.js";
import {
  BULLMQ_OPTIONS,
  type JobData,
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

/** How often a worker announces itself and looks at the indexers, in milliseconds. */
const WATCH_INTERVAL = 1000;

/**
 * Parses jobs until it is stopped. It rejects if Redis refuses it, if it has another model than the indexers, or if
 * it cannot write to their store.
 */
export async function runWorker(
  parser: Parser,
  { queue, store, signal, onNote }: WorkerOptions,
): Promise<void> {
  const connection = await Connection.open(queue, onNote);
  const { redis } = connection;
  const [indexers, workers] = [indexersIn(redis), workersOf(redis, queueNameOf(parser))];
  const payloads = new Payloads(redis);
  /** Why this worker cannot go on. */
  let fault: unknown;

  async function work(job: Job<JobData>, token?: string): Promise<void> {
    const isWanted = async (): Promise<boolean> =>
      (await connection.guard(indexers.list())).some(({ run }) => run === job.data.staging);
    try {
      const entries = (await isWanted()) && (await connection.guard(payloads.get(job.id!, "entries")));
      if (!entries) throw new UnrecoverableError(UNWANTED);
      const result = await parseJob(parser, store ?? job.data.store, job.data, entries);
      await connection.guard(payloads.put(job.id!, "result", result));
      onNote(`Parsed ${result.sentences} sentences of ${entries.length} documents.`);
    } catch (error) {
      const code = error instanceof FramespanError ? error.code : "";
      if (code !== "QUEUE_UNAVAILABLE" && !(code.startsWith("STORE_") && (await isWanted()))) throw error;
      // The fault is this worker's and no document's, so the job goes back without counting as a failure.
      fault = error;
      await worker.pause(true);
      await job.moveToDelayed(Date.now(), token);
      throw new DelayedError();
    }
  }

  async function watch(): Promise<void> {
    await workers.announce(worker.id);
    checkModel(await indexers.list(), signatureOf(parser));
  }

  const worker = new Worker<JobData>(queueNameOf(parser), work, {
    ...BULLMQ_OPTIONS,
    connection: redis,
    lockDuration: LOCK_DURATION,
    stalledInterval: LOCK_DURATION / 3,
    // The indexer decides what becomes of a job whose worker died.
    maxStalledCount: 0,
  });
  worker.on("error", (error) => connection.check(error));
  onNote(`Working with ${signatureOf(parser)}.`);
  try {
    while (!signal.aborted && !fault) {
      // It is not awaited, so that the worker can still be stopped if Redis goes away meanwhile.
      if (connection.isUsable) connection.guard(watch()).catch((error) => (fault ??= error));
      await connection.guard(setTimeout(WATCH_INTERVAL));
    }
    if (fault) throw fault;
  } finally {
    // Without a Redis to take its result, the job under way is not waited for.
    const closing = connection.isUsable
      ? connection.guard(worker.close().then(() => workers.withdraw(worker.id)))
      : worker.close(true);
    await closing.finally(() => connection.close());
  }
}

/** Refuses a worker whose model no running indexer wants. With no indexer, it may wait for one. */
function checkModel(indexers: readonly Indexer[], own: string): void {
  const wanted = indexers.map(({ signature }) => signature);
  if (wanted.length === 0 || wanted.includes(own)) return;
  throw new FramespanError(
    "MODEL_MISMATCH",
    `This worker is refused: it has ${own}, but the queue's jobs need ${wanted[0]}. Give it the indexer's release of framespan, --model and --decoder.`,
  );
}
