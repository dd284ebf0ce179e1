import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Queue } from "bullmq";
import { readLexicon } from "../host/bundle-files.js";
import { chooseDecoder, decoderIdOf } from "../host/decoder-module.js";
import { openBundle } from "../host/open-bundle.js";
import type { IndexOptions, IndexSummary } from "../store/indexing/options.js";
import { runIndex } from "../store/indexing/run-index.js";
import type { Parsing } from "../store/manifest.js";
import { SHARD_SECONDS } from "../store/write/engine.js";
import type { Entry } from "../store/write/entry.js";
import type { ParseEvent } from "../store/write/parse-entries.js";
import type { Staging } from "../store/write/staging.js";
import { beforeSignal } from "./before-signal.js";
import { Connection } from "./connection.js";
import { Dispatcher } from "./dispatcher.js";
import { Payloads } from "./payloads.js";
import { indexersIn, workersOf } from "./presence.js";
import { BULLMQ_OPTIONS, type JobData, queueNameOf, signatureOf } from "./protocol.js";

export interface QueueIndexOptions extends IndexOptions {
  /** Redis's address. */
  queue: string;
  /** The bundle and the decoder that the workers must have. Nothing is parsed here. */
  model?: string | undefined;
  decoder?: string | undefined;
}

/** About what one core parses in a second. It turns `shardSeconds` into the size of a job. */
const CHARACTERS_PER_SECOND = 5000;

/** A text counts as at least this long, so that a job of tiny texts is not endless. */
const CHARACTERS_PER_ENTRY = 50;

const POLL_INTERVAL = 250;
const ANNOUNCE_INTERVAL = 2000;

/** How many milliseconds Redis gets to remove a run's keys. They expire anyway. */
const CLEAN_UP_TIME = 2000;

/** How many jobs are in Redis at a time: enough that no worker waits, however large the corpus is. */
const JOBS = { least: 8, perWorker: 3 };

/** As `indexFiles`, with the parsing done by `framespan worker` processes. It runs until they have done all. */
export async function indexByQueue(
  paths: readonly string[],
  { queue, model, decoder, ...options }: QueueIndexOptions,
): Promise<IndexSummary> {
  const bundle = await openBundle(model);
  const parsing = { model: bundle.id, decoder: decoderIdOf(chooseDecoder(bundle.manifest, decoder)) };
  const lexicon = await readLexicon(bundle);
  const connection = await Connection.open(queue, (message) => options.onNote?.(message));
  const parse = (entries: AsyncIterable<Entry>, staging: Staging, checked: IndexOptions) =>
    parseByQueue(connection, parsing, entries, staging, checked);
  return runIndex({ parsing, lexicon, parse }, paths, options).finally(() => connection.close());
}

async function* parseByQueue(
  connection: Connection,
  parsing: Parsing,
  entries: AsyncIterable<Entry>,
  { folder }: Staging,
  { store, sentences = "find", shardSeconds = SHARD_SECONDS, onNote }: IndexOptions,
): AsyncGenerator<ParseEvent> {
  const { redis } = connection;
  const queue = new Queue<JobData>(queueNameOf(parsing), { ...BULLMQ_OPTIONS, connection: redis });
  queue.on("error", (error) => connection.check(error));
  const [indexers, workers] = [indexersIn(redis), workersOf(redis, queue.name)];
  const indexer = { run: basename(folder), signature: signatureOf(parsing) };
  const dispatcher = new Dispatcher(queue, new Payloads(redis), { store, staging: indexer.run, sentences });
  const batches = batchesOf(entries, shardSeconds * CHARACTERS_PER_SECOND);
  // It has a timer of its own, since the loop below pauses while shards are committed.
  const announcing = setInterval(() => {
    if (connection.isUsable)
      Promise.all([indexers.announce(indexer), dispatcher.renew()]).catch((error) => connection.check(error));
  }, ANNOUNCE_INTERVAL);

  async function cleanUp(): Promise<void> {
    clearInterval(announcing);
    if (redis.status !== "ready") return;
    const removals = Promise.allSettled([dispatcher.cancel(), indexers.withdraw(indexer)]);
    await Promise.race([removals, setTimeout(CLEAN_UP_TIME, undefined, { ref: false })]);
  }

  const stopListening = beforeSignal(cleanUp);
  try {
    await connection.guard(indexers.announce(indexer));
    let next = await batches.next();
    let hadWorkers = true;
    while (!next.done || dispatcher.size > 0) {
      const workerCount = (await connection.guard(workers.list())).length;
      if (workerCount === 0 && hadWorkers)
        onNote?.(`Waiting for "framespan worker" processes that have ${indexer.signature}.`);
      hadWorkers = workerCount > 0;
      yield* await connection.guard(dispatcher.collect());
      while (!next.done && dispatcher.size < JOBS.least + JOBS.perWorker * workerCount) {
        await connection.guard(dispatcher.add(next.value));
        next = await batches.next();
      }
      await setTimeout(POLL_INTERVAL);
    }
  } finally {
    await cleanUp();
    stopListening();
    await batches.return(undefined);
    await queue.close();
  }
}

/** Groups entries into jobs of about this many characters. A text is never split, so a long one makes a long job. */
async function* batchesOf(entries: AsyncIterable<Entry>, characters: number): AsyncGenerator<Entry[]> {
  let batch = { entries: [] as Entry[], characters: 0 };
  for await (const entry of entries) {
    if (batch.characters >= characters && !entry.sameText?.place) {
      yield batch.entries;
      batch = { entries: [], characters: 0 };
    }
    batch.entries.push(entry);
    batch.characters += Math.max(entry.input.text.length, CHARACTERS_PER_ENTRY);
  }
  if (batch.entries.length > 0) yield batch.entries;
}
