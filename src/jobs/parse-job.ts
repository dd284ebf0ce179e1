import { basename, join, resolve } from "node:path";
import { FramespanError } from "../errors.js";
import type { Parser } from "../host/parser.js";
import { addForeign } from "../parser/foreign-note.js";
import { namesIn } from "../store/files.js";
import { STAGING_FOLDER } from "../store/layout.js";
import type { Entry } from "../store/write/entry.js";
import { parseEntries } from "../store/write/parse-entries.js";
import { explained, writingDatabase } from "../store/write/staging.js";
import type { JobData, JobResult } from "./protocol.js";

/** Parses a job's documents into one shard in its indexer's staging folder. The indexer commits it. */
export async function parseJob(
  parser: Parser,
  store: string,
  { staging, sentences }: JobData,
  entries: Entry[],
): Promise<JobResult> {
  const folder = join(resolve(store), STAGING_FOLDER, basename(staging));
  if ((await namesIn(folder)).length === 0) {
    throw new FramespanError(
      "STORE_MISSING",
      `This worker does not see the indexer's store at ${store}. Mount the shared folder there, or give its path with --store.`,
    );
  }
  const database = await writingDatabase(folder);
  const result: JobResult = { shards: [], failures: [], sentences: 0 };
  try {
    const options = { sentences, shardSeconds: Number.POSITIVE_INFINITY };
    for await (const event of parseEntries(parser, entries, { folder, database }, options)) {
      if (event.kind === "shard") result.shards.push(event.shard);
      else if (event.kind === "failure") result.failures.push(event);
      else {
        result.sentences += event.sentences;
        result.foreign = addForeign(result.foreign, event.foreign);
      }
    }
    return result;
  } catch (error) {
    throw explained(error, store);
  } finally {
    database.close();
  }
}
