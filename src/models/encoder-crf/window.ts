import type { Offsets } from "../../text/span.js";
import type { WordPieces } from "../../text/word-pieces.js";

/** The most word pieces that the encoder reads at once. Nearly every real sentence fits. */
export const WINDOW_PIECES = 192;

/**
 * Where a sentence needs several windows, each has up to this many pieces of context on either side of its
 * core.
 */
const MARGIN_PIECES = 48;

/** Some tokens of a sentence that the encoder reads together. */
export interface Window extends Offsets {
  /** Targets that begin in these tokens are analysed in this window. The cores tile the sentence. */
  core: Offsets;
}

/** Covers a sentence with windows, given the number of pieces in each token. */
export function windowsOf(pieceCounts: readonly number[]): Window[] {
  const reach = (from: number, pieces: number, step: 1 | -1): number => {
    let edge = from;
    for (let left = pieces; ; edge += step) {
      left -= pieceCounts[step > 0 ? edge : edge - 1] ?? Number.POSITIVE_INFINITY;
      if (left < 0) return edge;
    }
  };
  const windows: Window[] = [];
  for (let first = 0; first < pieceCounts.length; first = windows.at(-1)!.core.end) {
    const start = reach(first, MARGIN_PIECES, -1);
    const end = reach(start, WINDOW_PIECES, 1);
    const last = end === pieceCounts.length ? end : reach(end, MARGIN_PIECES, -1);
    windows.push({ start, end, core: { start: first, end: last } });
  }
  return windows;
}

/** What the encoder reads for some tokens. */
export interface EncoderInput {
  /** The ids of the word pieces, between [CLS] and [SEP]. */
  pieces: number[];
  /** For each piece, the case of its token: 0 for lower or none, 1 for a capital, 2 for all capitals. */
  cases: number[];
  /** Token `t` has the pieces from `bounds[t]` up to `bounds[t + 1]`. */
  bounds: number[];
}

/**
 * Builds the encoder's input. The pretrained vocabulary is uncased, so case is an input of its own. Text with
 * no small letter at all is given as lower case, since its capitals say nothing.
 */
export function encoderInputOf(
  tokens: readonly string[],
  piecesOfTokens: readonly number[][],
  wordPieces: WordPieces,
): EncoderInput {
  const input: EncoderInput = { pieces: [wordPieces.opening], cases: [0], bounds: [1] };
  const caseIsMeaningful = tokens.some((token) => /\p{Ll}/u.test(token));
  for (const [index, pieces] of piecesOfTokens.entries()) {
    const tokenCase = caseIsMeaningful ? caseOf(tokens[index]!) : 0;
    for (const piece of pieces) {
      input.pieces.push(piece);
      input.cases.push(tokenCase);
    }
    input.bounds.push(input.pieces.length);
  }
  input.pieces.push(wordPieces.closing);
  input.cases.push(0);
  return input;
}

function caseOf(token: string): number {
  if (!/^\p{Lu}/u.test(token)) return 0;
  return token.length > 1 && !/\p{Ll}/u.test(token) ? 2 : 1;
}
