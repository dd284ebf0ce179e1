/**
 * Turns scores into probabilities. It returns a plain array, which is many times faster to make than a small
 * typed one.
 */
export function softmax(scores: ArrayLike<number>): number[] {
  let peak = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < scores.length; index++) peak = Math.max(peak, scores[index]!);
  const probabilities: number[] = [];
  let total = 0;
  for (let index = 0; index < scores.length; index++) {
    probabilities.push(Math.exp(scores[index]! - peak));
    total += probabilities[index]!;
  }
  for (let index = 0; index < scores.length; index++) probabilities[index]! /= total;
  return probabilities;
}
