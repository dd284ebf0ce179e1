// A factor is two operations on its literals: the best score of an assignment that satisfies it, and the
// Euclidean projection onto the convex hull of those assignments (Martins et al., "AD³", JMLR 2015).
// Both see literals and not variables, so negation costs them nothing.
import { Vector } from "../vector";
import { FactorType } from "./graph";

/** 1, with room for rounding error. */
const ONE: f64 = 1 + 1e-14;

// WASM's scalar max and min take care over NaN and signed zeros, which makes them several times slower.
export function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

export function positivePart(x: f64): f64 {
  return 0.5 * (x + abs(x));
}

function clip(x: f64): f64 {
  return lesser(positivePart(x), 1);
}

export function bestScore(type: i32, scores: Vector<f64>, size: i32): f64 {
  const inputs = type === FactorType.OrOut ? size - 1 : size;
  let best: f64 = -Infinity;
  for (let i = 0; i < inputs; i++) best = greater(best, scores[i]);
  if (type === FactorType.Xor) return best;
  if (type === FactorType.AtMostOne) return greater(best, 0);
  let atLeastOne = lesser(best, 0);
  for (let i = 0; i < inputs; i++) atLeastOne += positivePart(scores[i]);
  return type === FactorType.Or ? atLeastOne : greater(atLeastOne + scores[inputs], 0);
}

/**
 * Returns the τ for which the projection of `point` is max(point - τ, 0), and may change `point` to make it
 * so. `top` is its greatest coordinate.
 */
export function project(type: i32, point: Vector<f64>, size: i32, top: f64): f64 {
  if (size === 2 && type <= FactorType.AtMostOne) {
    const threshold = greater(top - 1, 0.5 * (point[0] + point[1] - 1));
    return type === FactorType.Xor ? threshold : positivePart(threshold);
  }
  if (type === FactorType.AtMostOne) return raiseThreshold(point, size, positivePart(top - 1));
  if (type === FactorType.Xor) return raiseThreshold(point, size, top - 1);
  return type === FactorType.Or ? projectOr(point, size, top) : projectOrOut(point, size);
}

/** The least τ from `start` up with Σ max(point - τ, 0) ≤ 1, by Newton's method, which needs no sort. */
function raiseThreshold(point: Vector<f64>, size: i32, start: f64): f64 {
  let threshold = start;
  for (let support = size + 1; ; ) {
    let sum: f64 = 0;
    let count = 0;
    for (let i = 0; i < size; i++) {
      sum += positivePart(point[i] - threshold);
      count += i32(point[i] > threshold);
    }
    if (sum <= ONE || count >= support) break;
    threshold += (sum - 1) / f64(count);
    // With at most two coordinates above the threshold, one step is exact: they are less than 1 apart, so
    // both stay above it.
    if (count <= 2) break;
    support = count;
  }
  return threshold;
}

/**
 * Projects onto OR's hull: clip to the unit cube, and if that sums to less than 1, project onto the simplex
 * instead.
 */
function projectOr(point: Vector<f64>, size: i32, top: f64): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < size; i++) sum += positivePart(point[i]);
  if (sum < 1) return raiseThreshold(point, size, top - 1);
  for (let i = 0; i < size; i++) point[i] = lesser(point[i], 1);
  return 0;
}

/**
 * Projects onto the hull of OR with an output: every input ≤ the output ≤ the sum of the inputs, within the
 * unit cube.
 */
function projectOrOut(point: Vector<f64>, size: i32): f64 {
  const last = size - 1;
  const level = clip(pooledLevel(point, last));
  let sum: f64 = 0;
  let top = 1 - point[last];
  for (let i = 0; i < last; i++) {
    sum += lesser(positivePart(point[i]), level);
    top = greater(top, point[i]);
  }
  if (level <= sum) {
    for (let i = 0; i < last; i++) point[i] = lesser(point[i], level);
    point[last] = level;
    return 0;
  }
  // The output equals the sum, which is XOR with the output negated.
  point[last] = 1 - point[last];
  const threshold = raiseThreshold(point, size, top - 1);
  point[last] = 1 - positivePart(point[last] - threshold) + threshold;
  return threshold;
}

/** The mean of the output and of the inputs that lie above that mean. */
function pooledLevel(point: Vector<f64>, output: i32): f64 {
  let level = point[output];
  for (let support = output + 2; ; ) {
    let sum = point[output];
    let count = 1;
    for (let i = 0; i < output; i++) {
      const above = i32(point[i] > level);
      sum += f64(above) * point[i];
      count += above;
    }
    if (count >= support) break;
    level = sum / f64(count);
    support = count;
  }
  return level;
}
