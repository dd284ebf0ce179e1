import { basename, join } from "node:path";
import { FramespanError } from "../errors.js";

export const STORE_FILE = "framespan-store.json";

/** No corpus begins with an underscore, and Spark and pandas pass over what does. */
export const STAGING_FOLDER = "_staging";
export const MANIFEST_FOLDER = "_manifests";
export const LEXICON_FOLDER = "_lexicons";
export const PENDING_FOLDER = "_pending";
export const REPARSE_FOLDER = "_reparse";
export const SET_ASIDE_FOLDER = "_set-aside";

const CORPUS_NAME = /^[\p{L}\p{N}](?:[\p{L}\p{N}\p{M} ._-]{0,58}[\p{L}\p{N}\p{M}_-])?$/u;

export function isCorpusName(name: string): boolean {
  return CORPUS_NAME.test(name) && name !== STORE_FILE;
}

export function corpusFolder(store: string, name: string): string {
  if (isCorpusName(name)) return join(store, name);
  throw new FramespanError(
    "INVALID_OPTION",
    `"${name}" cannot name a corpus. Use up to 60 letters, digits, spaces, dots, hyphens and underscores, and begin with a letter or a digit.`,
  );
}

/** Whether two names are one folder on macOS or Windows. */
export function isSameFolderName(left: string, right: string): boolean {
  return left.normalize().toLowerCase() === right.normalize().toLowerCase();
}

/** The error for a corpus's folder. It gives no absolute path, since API clients see it. */
export function damaged(corpus: string, cause: string): FramespanError {
  return new FramespanError(
    "STORE_DAMAGED",
    `The corpus ${basename(corpus)} is damaged: ${cause}. Restore it from a backup, or run "framespan store repair".`,
    { cause },
  );
}
