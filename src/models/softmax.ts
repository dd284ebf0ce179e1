export function softmax(scores: ArrayLike<number>): Float64Array {
  const probabilities = Float64Array.from(scores);
  let peak = Number.NEGATIVE_INFINITY;
  for (const score of probabilities) peak = Math.max(peak, score);
  let total = 0;
  for (let index = 0; index < probabilities.length; index++) {
    probabilities[index] = Math.exp(probabilities[index]! - peak);
    total += probabilities[index]!;
  }
  for (let index = 0; index < probabilities.length; index++) probabilities[index]! /= total;
  return probabilities;
}
