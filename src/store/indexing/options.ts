import type { ErrorReport } from "../../errors.js";
import type { ReadOptions } from "../../formats/read-records.js";

export interface IndexOptions extends Omit<ReadOptions, "plainFormat"> {
  /** The store's folder. It is made if it does not exist. */
  store: string;
  corpus: string;
  /** `given` treats each record, or each line of plain text, as one sentence. */
  sentences?: "find" | "given" | undefined;
  /** Its named groups take metadata from each file's path. */
  pathFields?: RegExp | undefined;
  /** Stands before every id, for files whose ids would clash with those of others. */
  idPrefix?: string | undefined;
  /** Only the first so many records are read, and nothing is removed. */
  limit?: number | undefined;
  /** Removes the documents that came from these paths and are no longer in them. */
  prune?: boolean | undefined;
  /** How often what has been parsed is committed. By default every 20 seconds. */
  shardSeconds?: number | undefined;
  /** Is told of each record or file that is left out. The message says where it is. */
  onFailure?: ((error: ErrorReport) => void) | undefined;
  onProgress?: ((progress: IndexProgress) => void) | undefined;
}

/** How far the parsing is. Texts are measured in characters, since their sentences are not yet known. */
export interface IndexProgress {
  characters: number;
  totalCharacters: number;
  sentences: number;
}

/** What a run did, in documents. */
export interface IndexSummary {
  added: number;
  /** Their text or metadata had changed. */
  replaced: number;
  unchanged: number;
  removed: number;
  /** Records and files that were left out. */
  failed: number;
  /** How many sentences were parsed. */
  sentences: number;
}

/** Where the steps of a run say what they pass over or leave out. */
export interface Reporter {
  note(message: string): void;
  fail(error: ErrorReport): void;
}
