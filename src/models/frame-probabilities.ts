import type { Lexicon } from "../lexicon/lexicon.js";
import { bisect } from "../text/bisect.js";
import { softmax } from "./softmax.js";
import type { ScoredFrame } from "./system.js";

/** How many frames are offered for words that the lexicon lacks. */
const OPEN_FRAMES = 10;

/**
 * The frames of a target, likeliest first, from the scores of its lexical units. A frame's probability is the
 * sum over its units, and its `unit` is the likeliest of them.
 */
export function framesOfUnits(
  units: readonly number[],
  scores: Float32Array,
  lexicon: Lexicon,
): ScoredFrame[] {
  const probabilities = softmax(scores);
  const ranked = units.map((unit, index) => {
    const frame = lexicon.frameIndex(lexicon.inventory.units[unit]!.frame)!;
    return { frame, unit, probability: probabilities[index]! };
  });
  if (ranked.length === 1) return ranked;
  const frames: ScoredFrame[] = [];
  for (const scored of ranked.sort(likeliestFirst)) {
    const earlier = frames.find(({ frame }) => frame === scored.frame);
    if (earlier) earlier.probability += scored.probability;
    else frames.push(scored);
  }
  return frames.sort(likeliestFirst);
}

/** The likeliest frames for words that the lexicon lacks, from a score for every frame of the inventory. */
export function openFrames(scores: Float32Array): ScoredFrame[] {
  const probabilities = softmax(scores);
  const best: ScoredFrame[] = [];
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
