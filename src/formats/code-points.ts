import type { Document } from "../parser/document.js";
import { type Input, UnreadRecord } from "../parser/input.js";

/** Where the characters that take two UTF-16 code units begin, in code units. */
function pairsIn(text: string): number[] {
  return Array.from(text.matchAll(/[\u{10000}-\u{10FFFF}]/gu), (match) => match.index);
}

/** How many of some rising numbers are below a limit. */
function countBelow(numbers: readonly number[], limit: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle]! < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A deep copy in which every `start` and `end` has been converted. */
function converted<Value>(value: Value, convert: (offset: number) => number): Value {
  if (value === undefined) return value;
  return JSON.parse(JSON.stringify(value), (key, item) =>
    (key === "start" || key === "end") && Number.isInteger(item) ? convert(item) : item,
  );
}

/** The Document with offsets that count code points, as Python and R do. */
export function toCodePoints(document: Document): Document {
  const pairs = pairsIn(document.text);
  if (pairs.length === 0) return document;
  return {
    ...document,
    sentences: converted(document.sentences, (offset) => offset - countBelow(pairs, offset)),
  };
}

/** A record whose offsets count code points, with offsets in code units. A bad one is left for the parser to refuse. */
export function fromCodePoints(input: Input): Input {
  if (typeof input === "string" || input instanceof UnreadRecord || typeof input?.text !== "string")
    return input;
  const pairs = pairsIn(input.text).map((offset, earlier) => offset - earlier);
  const convert = (offset: number): number => offset + countBelow(pairs, offset);
  return { ...input, tokens: converted(input.tokens, convert), targets: converted(input.targets, convert) };
}
