import type { Parser } from "../../host/parser.js";
import { parseEntries } from "../write/parse-entries.js";
import type { IndexOptions, IndexSummary } from "./options.js";
import { type Engine, runIndex, SHARD_SECONDS } from "./run-index.js";

/** Parses the new and changed records of some files and folders into a corpus, on this machine. */
export function indexFiles(
  parser: Parser,
  paths: readonly string[],
  options: IndexOptions,
): Promise<IndexSummary> {
  const engine: Engine = {
    parsing: { model: parser.model, decoder: parser.decoder },
    lexicon: parser.lexicon,
    parse: (entries, staging, { sentences, shardSeconds = SHARD_SECONDS }) =>
      parseEntries(parser, entries, staging, { sentences, shardSeconds }),
  };
  return runIndex(engine, paths, options);
}
