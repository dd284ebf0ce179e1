import { plainForm } from "../../text/plain-form.js";
import type { WordPieces } from "../../text/word-pieces.js";

/** The predicate's region is a window of five words. */
const REGION_REACH = 2;

/** What every network is told of a sentence: the word pieces of all tokens, and how many each token has. */
export type Words = Record<"pieces" | "pieceCounts", number[]>;

export function wordsOf(tokens: readonly string[], wordPieces: WordPieces): Words {
  const pieces = tokens.map((token) => wordPieces.of(plainForm(token)));
  return { pieces: pieces.flat(), pieceCounts: pieces.map((own) => own.length) };
}

/** The position marks of Section 4.1: 2 for the target's own words, 1 for the rest of its region, else 0. */
export function marksOf(target: readonly number[], { pieceCounts }: Words): number[] {
  return pieceCounts.map((_, token) =>
    target.includes(token) ? 2 : Number(target.some((own) => Math.abs(own - token) <= REGION_REACH)),
  );
}
