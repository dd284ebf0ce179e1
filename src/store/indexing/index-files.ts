import type { Parser } from "../../host/parser.js";
import { localEngine } from "../write/engine.js";
import type { IndexOptions, IndexSummary } from "./options.js";
import { runIndex } from "./run-index.js";

/** Parses the new and changed records of some files and folders into a corpus, on this machine. */
export function indexFiles(
  parser: Parser,
  paths: readonly string[],
  options: IndexOptions,
): Promise<IndexSummary> {
  return runIndex(localEngine(parser), paths, options);
}
