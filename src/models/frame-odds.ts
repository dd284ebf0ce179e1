import type { Lexicon } from "../lexicon/lexicon.js";
import { softmax } from "./softmax.js";
import type { FrameOdds } from "./system.js";

/** How many frames are offered for words that the lexicon lacks. */
const OPEN_FRAMES = 10;

/** A frame's probability is that of all its units, and it is named after the likeliest. */
export function framesOfUnits(units: readonly number[], scores: Float32Array, lexicon: Lexicon): FrameOdds[] {
  const probabilities = softmax(scores);
  const ranked = units
    .map((unit, index) => ({ unit, probability: probabilities[index]! }))
    .sort(likeliestFirst);
  const frames = new Map<number, FrameOdds>();
  for (const { unit, probability } of ranked) {
    const frame = lexicon.frameIndex(lexicon.inventory.units[unit]!.frame)!;
    const odds = frames.get(frame) ?? { frame, unit, probability: 0 };
    odds.probability += probability;
    frames.set(frame, odds);
  }
  return [...frames.values()].sort(likeliestFirst);
}

/** The likeliest of all frames, from a score for each. */
export function openFrames(scores: Float32Array): FrameOdds[] {
  const frames = Array.from(softmax(scores), (probability, frame) => ({
    frame,
    probability,
    unit: undefined,
  }));
  return frames.sort(likeliestFirst).slice(0, OPEN_FRAMES);
}

function likeliestFirst(left: { probability: number }, right: { probability: number }): number {
  return right.probability - left.probability;
}
