import { bisect } from "./bisect.js";

export const OFFSET_UNITS = ["utf16", "codepoints"] as const;

export type OffsetUnit = (typeof OFFSET_UNITS)[number];

type Replacer = (key: string, value: unknown) => unknown;

/** Where the characters that take two UTF-16 code units begin, in code units. */
function pairsIn(text: string): number[] {
  return Array.from(text.matchAll(/[\u{10000}-\u{10FFFF}]/gu), (match) => match.index);
}

/** Moves an offset by one `step` for each of the places that lie before it. */
function shifting(places: readonly number[], step: 1 | -1): (offset: number) => number {
  return (offset) => offset + step * bisect(places, (place) => place < offset);
}

function replacing(shift: (offset: number) => number): Replacer {
  return (key, value) =>
    (key === "start" || key === "end") && typeof value === "number" ? shift(value) : value;
}

/** Turns offsets into this text into code points, as Python and R count. */
export function codePointOffsets(text: string): (offset: number) => number {
  return shifting(pairsIn(text), -1);
}

/** As `codePointOffsets`, for `JSON.stringify`. None is needed for most texts. */
export function codePointsIn(text: string): Replacer | undefined {
  const pairs = pairsIn(text);
  return pairs.length > 0 ? replacing(shifting(pairs, -1)) : undefined;
}

/** The inverse of `codePointsIn`: for `JSON.stringify`, it turns code points of this text into code units. */
export function codeUnitsIn(text: string): Replacer {
  return replacing(
    shifting(
      pairsIn(text).map((offset, earlier) => offset - earlier),
      1,
    ),
  );
}
