import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { readLexicon } from "../host/bundle-files.js";
import { chooseDecoder, decoderIdOf } from "../host/decoder-module.js";
import { openBundle } from "../host/open-bundle.js";
import type { IndexOptions, IndexSummary } from "../store/indexing/options.js";
import { runIndex, SHARD_SECONDS } from "../store/indexing/run-index.js";
import type { Parsing } from "../store/manifest.js";
import type { Entry } from "../store/write/entry.js";
import type { ParseEvent } from "../store/write/parse-entries.js";
import type { Staging } from "../store/write/staging.js";
import { connect } from "./connect.js";
import { Dispatcher } from "./dispatcher.js";
import { announce, withdraw } from "./presence.js";
import { type JobData, type JobResult, KEY_PREFIX, queueNameOf, signatureOf } from "./protocol.js";

export interface QueueIndexOptions extends IndexOptions {
  /** Redis's address. */
  queue: string;
  /** The bundle and the decoder that the workers must have. Nothing is parsed here. */
  model?: string | undefined;
  decoder?: string | undefined;
}

/** About what one core parses in a second. It turns `shardSeconds` into the size of a job. */
const CHARACTERS_PER_SECOND = 5000;

/** Bounds a job of empty or tiny texts. */
const CHARACTERS_PER_ENTRY = 50;

const POLL_INTERVAL = 250;
const ANNOUNCE_INTERVAL = 2000;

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
  const redis = await connect(queue, (message) => options.onNote?.(message));
  const parse = (entries: AsyncIterable<Entry>, staging: Staging, checked: IndexOptions) =>
    parseByQueue(redis, parsing, entries, staging, checked);
  return runIndex({ parsing, lexicon, parse }, paths, options).finally(() => redis.disconnect());
}

async function* parseByQueue(
  redis: Redis,
  parsing: Parsing,
  entries: AsyncIterable<Entry>,
  { folder }: Staging,
  { store, sentences = "find", shardSeconds = SHARD_SECONDS, onNote }: IndexOptions,
): AsyncGenerator<ParseEvent> {
  const queue = new Queue<JobData, JobResult>(queueNameOf(parsing), {
    connection: redis,
    prefix: KEY_PREFIX,
  });
  // A lost connection has been told of already.
  queue.on("error", () => {});
  const indexer = { run: basename(folder), signature: signatureOf(parsing) };
  const dispatcher = new Dispatcher(queue, { store, staging: indexer.run, sentences });
  const batches = batchesOf(entries, shardSeconds * CHARACTERS_PER_SECOND);
  const announcing = setInterval(
    () => redis.status === "ready" && announce(redis, indexer).catch(() => {}),
    ANNOUNCE_INTERVAL,
  );
  try {
    await announce(redis, indexer);
    for (
      let [next, hadWorkers] = [await batches.next(), true];
      !next.done || dispatcher.size > 0;
      await setTimeout(POLL_INTERVAL)
    ) {
      const workers = await queue.getWorkersCount();
      if (workers === 0 && hadWorkers)
        onNote?.(`Waiting for "framespan worker" processes that have ${indexer.signature}.`);
      hadWorkers = workers > 0;
      yield* dispatcher.collect();
      for (
        ;
        !next.done && dispatcher.size < JOBS.least + JOBS.perWorker * workers;
        next = await batches.next()
      )
        await dispatcher.add(next.value);
    }
  } finally {
    clearInterval(announcing);
    await batches.return(undefined);
    if (redis.status === "ready") await Promise.all([withdraw(redis, indexer), dispatcher.cancel()]);
    await queue.close();
  }
}

/** A document is never split, so one that is longer than a job is a job. */
async function* batchesOf(entries: AsyncIterable<Entry>, characters: number): AsyncGenerator<Entry[]> {
  let batch = { entries: [] as Entry[], characters: 0 };
  for await (const entry of entries) {
    batch.entries.push(entry);
    batch.characters += Math.max(entry.input.text.length, CHARACTERS_PER_ENTRY);
    if (batch.characters < characters) continue;
    yield batch.entries;
    batch = { entries: [], characters: 0 };
  }
  if (batch.entries.length > 0) yield batch.entries;
}
