// FrameNet lacks many verbs, and many senses of those that it has. These functions give such a verb the nearest
// frame, with the help of its PropBank roleset.
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { UnitMatcher } from "../../lexicon/unit-matcher.js";
import type { CandidateTarget } from "../candidate-targets.js";
import { openFrames } from "../frame-probabilities.js";
import { softmax } from "../softmax.js";
import type { ScoredFrame, ScoredPredicate, ScoredTarget } from "../system.js";

/** What a frame's score gains where PropBank, or the verb without its particle, points to it. */
const HINT_BONUS = 2;

/** The weight of the frames that fit a sure roleset, against the network's own answer. */
const FITTING_SHARE = 0.4;
/** Among those frames the network's scores count for only this much, since it has seldom seen the verb with most of them. */
const NETWORK_WEIGHT = 0.5;
/** What a fitting frame's score loses for each that is ranked before it. */
const RANK_PENALTY = 0.7;

/** Below this probability a match of several words is taken for an accident. */
const MIN_PHRASE_PROBABILITY = 0.1;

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

/**
 * Mixes the network's answer for a verb with the frames that fit its roleset. Those know senses that the lexicon or its
 * examples lack, and make a target of a verb that annotators pass over.
 *
 * @param target It has no frames, and a probability of 0, if the lexicon lacks the verb.
 * @param fitting The numbers of those frames, best first.
 * @param trust The probability of the roleset.
 * @param scores The network's score for every frame.
 */
export function withFittingFrames(
  target: ScoredTarget,
  fitting: readonly number[],
  trust: number,
  scores: Float32Array,
): ScoredTarget {
  const share = FITTING_SHARE * trust;
  const kept = (1 - share) * target.probability;
  const frames = target.frames.map((own) => ({ ...own, probability: kept * own.probability }));
  const parts = softmax(fitting.map((frame, rank) => NETWORK_WEIGHT * scores[frame]! - RANK_PENALTY * rank));
  for (const [rank, frame] of fitting.entries()) {
    const same = frames.find((own) => own.frame === frame);
    if (same) same.probability += share * parts[rank]!;
    else frames.push({ frame, unit: undefined, probability: share * parts[rank]! });
  }
  return withFrames(target, kept + share, frames);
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
  return withFrames(target, target.probability + gain, frames);
}

/** @param frames Their probabilities add up to the target's. */
function withFrames(target: ScoredTarget, probability: number, frames: ScoredFrame[]): ScoredTarget {
  return {
    ...target,
    probability,
    frames: frames
      .map((own) => ({ ...own, probability: own.probability / probability }))
      .sort((left, right) => right.probability - left.probability),
  };
}

/**
 * Where a verb's best frame is none of its own, but that of a longer match such as "there are" or "had to", the match is
 * the target. It gets the verb's probability if that is higher.
 */
export function preferListedPhrases(targets: readonly ScoredTarget[]): ScoredTarget[] {
  const kept = [...targets];
  for (const verb of targets) {
    const { frame, unit } = verb.frames[0]!;
    if (unit !== undefined) continue;
    const place = kept.findIndex(
      ({ tokens, frames, probability }) =>
        tokens.length > verb.tokens.length &&
        verb.tokens.every((token) => tokens.includes(token)) &&
        frames[0]!.frame === frame &&
        probability >= MIN_PHRASE_PROBABILITY,
    );
    if (place < 0) continue;
    kept[place] = { ...kept[place]!, probability: Math.max(kept[place]!.probability, verb.probability) };
    kept.splice(kept.indexOf(verb), 1);
  }
  return kept;
}
