// A factor is two operations on its literals: the best score of an assignment that satisfies it, and the
// Euclidean projection onto the convex hull of those assignments (Martins et al., "AD³", JMLR 2015).
// Negation is a reflection, which the caller applies before and after.
import { Vector } from "../vector";
import { FactorType } from "./graph";

/** max(x, 0) without a branch, and without the care for NaN that makes WASM's scalar max slow. */
export function positivePart(x: f64): f64 {
  return 0.5 * (x + abs(x));
}

export function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

function clip(x: f64): f64 {
  return lesser(positivePart(x), 1);
}

export function bestScore(type: i32, scores: Vector<f64>, size: i32): f64 {
  const inputs = type === FactorType.OrOut ? size - 1 : size;
  let best: f64 = -Infinity;
  let gains: f64 = 0;
  for (let i = 0; i < inputs; i++) {
    best = greater(best, scores[i]);
    gains += positivePart(scores[i]);
  }
  if (type === FactorType.Xor) return best;
  if (type === FactorType.AtMostOne) return greater(best, 0);
  const atLeastOne = best > 0 ? gains : best;
  return type === FactorType.Or ? atLeastOne : greater(atLeastOne + scores[inputs], 0);
}

/** Projects `point` in place. */
export function project(type: i32, point: Vector<f64>, size: i32): void {
  if (type === FactorType.OrOut) {
    projectOrOut(point, size);
    return;
  }
  // When the nearest point of the cube breaks the inequality, the answer makes it an equality.
  let sum: f64 = 0;
  let top: f64 = -Infinity;
  for (let i = 0; i < size; i++) {
    sum += clip(point[i]);
    top = greater(top, point[i]);
  }
  const inside = type === FactorType.AtMostOne ? sum <= 1 : type === FactorType.Or && sum >= 1;
  const threshold = inside ? 0.0 : simplexThreshold(point, size, top);
  for (let i = 0; i < size; i++) point[i] = clip(point[i] - threshold);
}

/** The τ with Σ max(point - τ, 0) = 1, by Newton's method from below, which needs no sort. */
function simplexThreshold(point: Vector<f64>, size: i32, top: f64): f64 {
  let threshold = top - 1;
  for (let support = size + 1; ; ) {
    let excess: f64 = 0;
    let count = 0;
    for (let i = 0; i < size; i++) {
      excess += positivePart(point[i] - threshold);
      count += i32(point[i] > threshold);
    }
    if (count >= support || count <= 1) break;
    threshold += (excess - 1) / f64(count);
    support = count;
  }
  return threshold;
}

/** The hull is: every input ≤ the output ≤ the sum of the inputs, within the cube. */
function projectOrOut(point: Vector<f64>, size: i32): void {
  const last = size - 1;
  const level = pooledLevel(point, last);
  let sum: f64 = 0;
  for (let i = 0; i < last; i++) sum += clip(lesser(point[i], level));
  if (clip(level) <= sum) {
    for (let i = 0; i < last; i++) point[i] = clip(lesser(point[i], level));
    point[last] = clip(level);
    return;
  }
  // The output equals the sum, which is XOR with the output negated.
  point[last] = 1 - point[last];
  project(FactorType.Xor, point, size);
  point[last] = 1 - point[last];
}

/** The mean of the output and of the inputs that lie above that mean. */
function pooledLevel(point: Vector<f64>, output: i32): f64 {
  let level = point[output];
  for (let support = output + 2; ; ) {
    let sum = point[output];
    let count = 1;
    for (let i = 0; i < output; i++) {
      if (point[i] <= level) continue;
      sum += point[i];
      count++;
    }
    if (count >= support) break;
    level = sum / f64(count);
    support = count;
  }
  return level;
}
