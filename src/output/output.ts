import type { FailedRecord } from "../parser/document.js";
import type { Part } from "../parser/parts.js";
import type { OffsetUnit } from "../text/code-points.js";

/** One run's results in one format, as pieces of text. */
export interface Output {
  opening?: string;
  /** The text of the next part. Parts come in order, so a format may keep state between them. */
  write(part: Part | FailedRecord): Iterable<string>;
  closing?: string;
}

/** What the rows of CSV may stand for: the arguments of instances, those of predicates, or the mentions of entities. */
export const CSV_TABLE_NAMES = ["frames", "predicates", "entities"] as const;

export interface OutputOptions {
  offsets: OffsetUnit;
  /** With `given`, each record stands for one sentence, even if it is blank. */
  sentences: "find" | "given";
  /** Whether instances have `alternatives`. */
  hasAlternatives: boolean;
  /** The keys of the metadata that get a column each. */
  columns: readonly string[];
  /** By default `frames`. */
  table?: (typeof CSV_TABLE_NAMES)[number] | undefined;
  colour: boolean;
}

/**
 * Whether a format that numbers sentences must count one for this part although it has none: a failed record,
 * or a blank one that was given as a sentence.
 */
export function isPlaceholder(part: Part | FailedRecord, { sentences }: OutputOptions): boolean {
  return "error" in part || (sentences === "given" && part.sentences.length === 0);
}
