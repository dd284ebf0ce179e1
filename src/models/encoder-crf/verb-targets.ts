// FrameNet lacks many verbs, and many senses of those that it has. These functions give such a verb the nearest
// frame, with the help of its PropBank roleset.
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { UnitMatcher } from "../../lexicon/unit-matcher.js";
import type { CandidateTarget } from "../candidate-targets.js";
import { openFrames } from "../frame-probabilities.js";
import type { ScoredFrame, ScoredPredicate, ScoredTarget } from "../system.js";

/** What a frame's score gains where PropBank, or the verb without its particle, points to it. */
const HINT_BONUS = 2;

/**
 * Makes a candidate of each verb and particle that have a roleset of their own, such as "head off", whether or not
 * the lexicon has the pair.
 */
export function withPhrasalPredicates(
  candidates: readonly CandidateTarget[],
  verbs: readonly ScoredPredicate[],
  forms: readonly string[],
  matcher: UnitMatcher,
): CandidateTarget[] {
  const pairs = verbs
    .filter(({ tokens }) => tokens.length === 2)
    // "Come up with" is a unit of its own, which the pair must not displace.
    .filter(
      ({ tokens }) =>
        !candidates.some(
          (other) => other.tokens.length > 2 && tokens.every((token) => other.tokens.includes(token)),
        ),
    )
    .map(({ tokens }): CandidateTarget => {
      const spelt = matcher
        .matches(tokens.map((token) => forms[token]!))
        .find((match) => match.tokens.length === 2);
      return { tokens, units: spelt?.units ?? [], isParticleVerb: true };
    });
  return [
    ...candidates.filter(({ tokens }) => !pairs.some((pair) => `${pair.tokens}` === `${tokens}`)),
    ...pairs,
  ];
}

/** The likeliest of all frames for a verb. `scores` has one for each frame, and `hints` are names of frames. */
export function hintedFrames(scores: Float32Array, hints: Iterable<string>, lexicon: Lexicon): ScoredFrame[] {
  const raised = scores.slice();
  for (const name of new Set(hints)) {
    const frame = lexicon.frameIndex(name);
    if (frame !== undefined) raised[frame]! += HINT_BONUS;
  }
  return openFrames(raised);
}

/**
 * Gives the likeliest of all frames a part of the probability that a verb's lexical units leave. That probability is high where
 * none of the units has the verb's sense, as for "invest" in money, which FrameNet knows only as besieging.
 *
 * @param share How much of it that frame may get.
 */
export function withOpenFrame(target: ScoredTarget, open: ScoredFrame, share: number): ScoredTarget {
  const frames = target.frames.map((own) => ({ ...own, probability: own.probability * target.probability }));
  const gain = (1 - target.probability) * share * open.probability;
  const same = frames.find(({ frame }) => frame === open.frame);
  if (!same && gain <= frames[0]!.probability) return target;
  if (same) same.probability += gain;
  else frames.push({ ...open, probability: gain });
  const probability = target.probability + gain;
  return {
    ...target,
    probability,
    frames: frames
      .map((own) => ({ ...own, probability: own.probability / probability }))
      .sort((left, right) => right.probability - left.probability),
  };
}
