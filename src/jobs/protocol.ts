import { sha256 } from "../sha256.js";
import { describeParsing, type Parsing, type Shard } from "../store/manifest.js";
import type { Entry } from "../store/write/entry.js";
import type { ParseEvent } from "../store/write/parse-entries.js";

/** Raised when a job or its result changes shape, so that workers of another release take none. */
const PROTOCOL_VERSION = 1;

/** Every key of ours in Redis begins with this. */
export const KEY_PREFIX = "framespan";

/** A job stays with a silent worker this long, in milliseconds, and then goes to another. */
export const LOCK_DURATION = 15_000;

/** Some documents to parse. Doing a job twice only leaves a spare shard in the staging folder. */
export interface JobData {
  /** The store's folder, as the indexer sees it. */
  store: string;
  /** The name of the indexer's staging folder, which the shard is written to. */
  staging: string;
  sentences: "find" | "given";
  entries: Entry[];
}

export interface JobResult {
  shards: Shard[];
  failures: Extract<ParseEvent, { kind: "failure" }>[];
  sentences: number;
}

/** Says what parses, in full, for a person to compare. */
export function signatureOf(parsing: Parsing): string {
  return `${describeParsing(parsing)} (protocol ${PROTOCOL_VERSION})`;
}

/** Each model has a queue of its own, so no worker can be handed a job for another. */
export function queueNameOf(parsing: Parsing): string {
  return `parse-${sha256(signatureOf(parsing)).slice(0, 16)}`;
}

/** Why a worker fails a job without trying it. If its indexer is in fact running, it queues the job again. */
export const UNWANTED = "Its indexer is not running.";
