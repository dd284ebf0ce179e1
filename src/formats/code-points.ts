import { type Input, UnreadRecord } from "../parser/input.js";
import { bisect } from "../text/bisect.js";

type Replacer = (key: string, value: unknown) => unknown;

/** Where the characters that take two UTF-16 code units begin, in code units. */
export function pairsIn(text: string): number[] {
  return Array.from(text.matchAll(/[\u{10000}-\u{10FFFF}]/gu), (match) => match.index);
}

/** Moves every `start` and `end` by one `step` for each of the places that lie before it. */
function shifting(places: readonly number[], step: 1 | -1): Replacer {
  return (key, value) =>
    (key === "start" || key === "end") && typeof value === "number"
      ? value + step * bisect(places, (place) => place < value)
      : value;
}

/** For `JSON.stringify`: writes offsets into this text as code points, as Python and R count. None is needed for most texts. */
export function codePointsIn(text: string): Replacer | undefined {
  const pairs = pairsIn(text);
  return pairs.length > 0 ? shifting(pairs, -1) : undefined;
}

/** A record whose offsets count code points, with offsets in code units. A bad one is left for the parser to refuse. */
export function fromCodePoints(input: Input): Input {
  if (typeof input === "string" || input instanceof UnreadRecord || typeof input?.text !== "string")
    return input;
  const places = pairsIn(input.text).map((offset, earlier) => offset - earlier);
  const { tokens, targets } = input;
  return { ...input, ...JSON.parse(JSON.stringify({ tokens, targets }, shifting(places, 1))) };
}
