import type { Lexicon } from "../lexicon/lexicon.js";
import { bisect } from "../text/bisect.js";
import { softmax } from "./softmax.js";
import type { FrameOdds } from "./system.js";

/** How many frames are offered for words that the lexicon lacks. */
const OPEN_FRAMES = 10;

/** A frame's probability is that of all its units, and it is named after the likeliest. */
export function framesOfUnits(units: readonly number[], scores: Float32Array, lexicon: Lexicon): FrameOdds[] {
  const probabilities = softmax(scores);
  const ranked = units.map((unit, index) => {
    const frame = lexicon.frameIndex(lexicon.inventory.units[unit]!.frame)!;
    return { frame, unit, probability: probabilities[index]! };
  });
  if (ranked.length === 1) return ranked;
  const frames: FrameOdds[] = [];
  for (const odds of ranked.sort(likeliestFirst)) {
    const earlier = frames.find(({ frame }) => frame === odds.frame);
    if (earlier) earlier.probability += odds.probability;
    else frames.push(odds);
  }
  return frames.sort(likeliestFirst);
}

/** The likeliest of all frames, from a score for each. */
export function openFrames(scores: Float32Array): FrameOdds[] {
  const probabilities = softmax(scores);
  const best: FrameOdds[] = [];
  for (let frame = 0; frame < probabilities.length; frame++) {
    const probability = probabilities[frame]!;
    if (best.length === OPEN_FRAMES && probability <= best[OPEN_FRAMES - 1]!.probability) continue;
    best.splice(
      bisect(best, (other) => other.probability >= probability),
      0,
      { frame, unit: undefined, probability },
    );
    if (best.length > OPEN_FRAMES) best.pop();
  }
  return best;
}

function likeliestFirst(left: { probability: number }, right: { probability: number }): number {
  return right.probability - left.probability;
}
