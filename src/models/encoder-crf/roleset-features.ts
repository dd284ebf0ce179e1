import type { RolesetMatch } from "../../lexicon/roleset-matcher.js";

export const ROLESET_FEATURE_COUNT = 6;

/** The evidence for each roleset of one word that does not come from the encoder. */
export function rolesetFeatures(matches: readonly RolesetMatch[]): number[][] {
  return matches.map(({ tokens, asVerb, asNoun }, place) => {
    const gap = tokens.at(-1)! - tokens[0]! + 1 - tokens.length;
    // PropBank tends to list a word's commonest sense first.
    const isFirstSense = matches.findIndex((other) => `${other.tokens}` === `${tokens}`) === place;
    return [tokens.length > 1, gap > 0, gap > 2, asVerb, asNoun, isFirstSense].map(Number);
  });
}
