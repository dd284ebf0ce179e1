// The column `terms` of `sentences` lists each token as `|spelling|`, or `|spelling|lemma|` if the two differ, with a
// space between tokens. So a word is found by its spelling or its lemma in one short column, with no join to `tokens`.
import type { Token } from "../parser/document.js";
import { plainForm } from "../text/plain-form.js";

/** A word as it is searched for: with no case, accent or final stop, and with neither of the two separators. */
export function termOf(word: string): string {
  return plainForm(word)
    .replace(/(?<=[^.])\.$/, "")
    .replace(/[\s|]/g, "_");
}

export function termsOf(tokens: readonly Pick<Token, "text" | "lemma">[]): string {
  return tokens
    .map(({ text, lemma }) => `|${[...new Set([termOf(text), termOf(lemma)])].join("|")}|`)
    .join(" ");
}

/** Rates are per word, which is a token that is neither punctuation nor a symbol. */
export const NON_WORD_TAGS = ["PUNCT", "SYM"];
