import type { ForeignSentences } from "../parser/foreign-note.js";
import { PIPELINE_VERSION } from "../parser/pipeline-version.js";
import { sha256 } from "../sha256.js";
import { describeParsing, type Parsing, type Shard } from "../store/manifest.js";
import type { ParseEvent } from "../store/write/parse-entries.js";

/** Raised when a job or its result changes shape, so that workers of another release take none. */
const PROTOCOL_VERSION = 2;

/** Every key of ours in Redis begins with this. */
export const KEY_PREFIX = "framespan";

/** The options that BullMQ's queues and workers share. Its check of Redis's version needs INFO, which `-@dangerous` forbids. */
export const BULLMQ_OPTIONS = { prefix: KEY_PREFIX, skipVersionCheck: true };

/** A job stays with a silent worker this long, in milliseconds, and then goes to another. */
export const LOCK_DURATION = 15_000;

/** How to parse a job's documents, which are in `Payloads`. Doing a job twice only leaves a spare shard in the staging folder. */
export interface JobData {
  /** The store's folder, as the indexer sees it. */
  store: string;
  /** The name of the indexer's staging folder, which the shard is written to. */
  staging: string;
  sentences: "find" | "given";
}

export interface JobResult {
  shards: Shard[];
  failures: Extract<ParseEvent, { kind: "failure" }>[];
  sentences: number;
  foreign?: ForeignSentences | undefined;
}

/** All that an indexer and its workers must agree on, in words that a message can show. */
export function signatureOf(parsing: Parsing): string {
  return `${describeParsing(parsing)} (protocol ${PROTOCOL_VERSION}, pipeline ${PIPELINE_VERSION})`;
}

/** Each model has a queue of its own, so no worker can be handed a job for another. */
export function queueNameOf(parsing: Parsing): string {
  return `parse-${sha256(signatureOf(parsing)).slice(0, 16)}`;
}

/** The reason with which a worker fails a job untried. An indexer that is in fact running queues the job again. */
export const UNWANTED = "Its indexer is not running.";
