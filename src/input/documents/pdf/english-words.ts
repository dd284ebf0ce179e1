import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_BUNDLE } from "../../../host/open-bundle.js";
import { FILES } from "../../../models/encoder-crf/files.js";

let words: ReadonlySet<string> | undefined;

/**
 * Whether a word, in lower case, is among the 20,000 or so commonest in English. The list is the shipped encoder's
 * vocabulary, whichever model parses, so that a file always has the same text.
 */
export function isEnglishWord(word: string): boolean {
  words ??= new Set(readFileSync(join(DEFAULT_BUNDLE, FILES.vocabulary), "utf8").split("\n"));
  return words.has(word);
}
