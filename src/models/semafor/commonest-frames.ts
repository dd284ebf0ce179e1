import type { Lexicon } from "../../lexicon/lexicon.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { plainForm } from "../../text/plain-form.js";
import type { ScoredFrame } from "../system.js";

/** A word that the lexicon lacks gets this many of the commonest frames. */
const GUESSES = 10;

/**
 * Frame identification for a bundle with no lender of frames, since the paper's model only labels arguments.
 * A target gets the frames of its lexical units, with probabilities from add-one smoothing of `counts`, the
 * times that the full text has each unit.
 */
export function commonestFrames(
  lexicon: Lexicon,
  counts: readonly number[],
): (tokens: readonly string[], target: number[]) => ScoredFrame[] {
  const { units } = lexicon.inventory;
  const matcher = new UnitMatcher(lexicon.inventory);
  const framesOf = (some: readonly number[]): ScoredFrame[] => {
    const total = some.reduce((sum, unit) => sum + counts[unit]! + 1, 0);
    const frames = new Map<number, ScoredFrame>();
    for (const unit of some.toSorted((left, right) => counts[right]! - counts[left]!)) {
      const frame = lexicon.frameIndex(units[unit]!.frame)!;
      if (!frames.has(frame)) frames.set(frame, { frame, unit, probability: 0 });
      frames.get(frame)!.probability += (counts[unit]! + 1) / total;
    }
    return [...frames.values()].sort((left, right) => right.probability - left.probability);
  };
  const guesses = framesOf([...units.keys()])
    .slice(0, GUESSES)
    .map((scored) => ({ ...scored, unit: undefined }));
  return (tokens, target) => {
    const own = matcher.unitsOf(tokens.map(plainForm), target);
    return own.length > 0 ? framesOf(own) : guesses;
  };
}
