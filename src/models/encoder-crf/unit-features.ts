import type { UnitMatch } from "../../lexicon/unit-matcher.js";

/** What the training data says of one lexical unit. */
export type UnitCounts = [
  /** Times it was annotated in the full text. */
  annotated: number,
  /** Times its words stood without a gap in the annotated full text, and were not marked as a target. */
  passedOver: number,
  /** Times its words were annotated with another unit. */
  outvoted: number,
  /** Times it was annotated in the exemplars. */
  exemplars: number,
];

export const UNIT_FEATURE_COUNT = 10;

export function hasGap(tokens: readonly number[]): boolean {
  return tokens.at(-1)! - tokens[0]! >= tokens.length;
}

/** The tokens that are part of some unit of several words, spelt without a gap. */
export function tokensInPhrases(matches: readonly UnitMatch[]): Set<number> {
  return new Set(matches.flatMap(({ tokens }) => (tokens.length > 1 && !hasGap(tokens) ? tokens : [])));
}

/**
 * The hand-built features of a lexical unit at some tokens, which the target head reads beside the encoder's
 * vectors.
 */
export function unitFeatures(
  counts: UnitCounts,
  tokens: readonly number[],
  phrases: ReadonlySet<number>,
): number[] {
  const [annotated, passedOver, outvoted, exemplars] = counts;
  return [
    Math.log1p(annotated),
    Math.log1p(passedOver),
    Math.log1p(outvoted),
    Math.log1p(exemplars) / 2,
    annotated / (annotated + passedOver + outvoted + 1),
    Number(annotated === 0),
    Number(exemplars === 0),
    Number(tokens.length > 1),
    Number(hasGap(tokens)),
    Number(tokens.length === 1 && phrases.has(tokens[0]!)),
  ];
}
