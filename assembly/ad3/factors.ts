// A factor is two operations on its literals: the best score of an assignment that satisfies it, and the
// Euclidean projection onto the convex hull of those assignments (Martins et al., "AD³", JMLR 2015).
// Both see literals and not variables, so negation costs them nothing. A point is filled up with -Infinity to a whole
// number of blocks.
import { Vector } from "../vector";
import { BLOCK, maxOfLanes, sumOfLanes, swapLanes } from "./blocks";
import { FactorType } from "./graph";

/** 1, with room for rounding error. */
const ONE: f64 = 1 + 1e-14;

// WASM's scalar max and min take care over NaN and signed zeros, which makes them several times slower.
function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

export function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

function positivePart(x: f64): f64 {
  return 0.5 * (x + abs(x));
}

function clip(x: f64): f64 {
  return lesser(positivePart(x), 1);
}

/** The constants are loaded from memory, since V8 takes three instructions to build a literal vector. */
const FLOORS = memory.data<f64>([-Infinity, 0, 0, 0, 0]);
const FRACTIONS = memory.data<f64>([1, 1.0 / 2, 1.0 / 3, 1.0 / 4]);

/**
 * What tells AtMostOne from Xor, in both lanes. All of its literals may be false, so neither its best score nor its
 * threshold is below 0. The best score of either is that of its best literal, or this.
 */
export function floorOf(type: i32): v128 {
  return v128.load64_splat(FLOORS + (usize(type) << 3));
}

/** The best score of an Or or an OrOut. */
export function bestOfOr(type: i32, scores: Vector<f64>, size: i32): f64 {
  const inputs = type === FactorType.OrOut ? size - 1 : size;
  let best: f64 = -Infinity;
  for (let i = 0; i < inputs; i++) best = greater(best, scores[i]);
  let atLeastOne = lesser(best, 0);
  for (let i = 0; i < inputs; i++) atLeastOne += positivePart(scores[i]);
  return type === FactorType.Or ? atLeastOne : greater(atLeastOne + scores[inputs], 0);
}

/** Returns the τ for which the projection of `point` is max(point - τ, 0), and may change `point` to make it so. */
export function project(type: i32, point: Vector<f64>, size: i32): f64 {
  if (type <= FactorType.AtMostOne) return simplexThreshold(point, size, floorOf(type));
  return type === FactorType.Or ? projectOr(point, size) : projectOrOut(point, size);
}

/**
 * The τ with Σ max(point - τ, 0) = 1 for a point of one block, in both lanes. It is the greatest, over k, of
 * (the sum of the k greatest coordinates - 1) / k.
 */
export function simplexThresholdOfBlock(low: v128, high: v128): v128 {
  const one = v128.load64_splat(FRACTIONS);
  // Each lane stands for two coordinates.
  const greatest = f64x2.pmax(low, high);
  const sum = f64x2.add(low, high);
  const other = f64x2.sub(swapLanes(greatest), one);
  const two = f64x2.pmax(f64x2.add(greatest, other), f64x2.sub(sum, one));
  const three = f64x2.add(sum, other);
  const four = f64x2.add(f64x2.sub(sum, one), swapLanes(sum));
  const ofFew = f64x2.pmax(other, f64x2.mul(two, v128.load64_splat(FRACTIONS, 8)));
  const ofMany = f64x2.pmax(
    f64x2.mul(three, v128.load64_splat(FRACTIONS, 16)),
    f64x2.mul(four, v128.load64_splat(FRACTIONS, 24)),
  );
  return maxOfLanes(f64x2.pmax(ofFew, ofMany));
}

/** The least τ from `floor` up with Σ max(point - τ, 0) ≤ 1, by Newton's method, which needs no sort. */
function simplexThreshold(point: Vector<f64>, size: i32, floor: v128): f64 {
  let top = point.lanes(0);
  for (let i = 0; i < size; i += BLOCK) top = f64x2.pmax(top, f64x2.pmax(point.lanes(i), point.lanes(i + 2)));
  let threshold = f64x2.pmax(f64x2.sub(maxOfLanes(top), v128.load64_splat(FRACTIONS)), floor);
  for (let support = size + 1; ; ) {
    const zero = f64x2.splat(0);
    let sums = zero;
    let counts = zero;
    for (let i = 0; i < size; i += BLOCK) {
      const low = f64x2.pmax(f64x2.sub(point.lanes(i), threshold), zero);
      const high = f64x2.pmax(f64x2.sub(point.lanes(i + 2), threshold), zero);
      sums = f64x2.add(sums, f64x2.add(low, high));
      counts = i64x2.sub(counts, i64x2.add(f64x2.gt(low, zero), f64x2.gt(high, zero)));
    }
    const sum = sumOfLanes(sums);
    const count = i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 2);
    if (sum <= ONE || count >= support) break;
    threshold = f64x2.add(threshold, f64x2.splat((sum - 1) / f64(count)));
    // With at most two coordinates above the threshold, one step is exact: they are less than 1 apart, so
    // both stay above it.
    if (count <= 2) break;
    support = count;
  }
  return f64x2.extract_lane(threshold, 0);
}

/**
 * Projects onto OR's hull: clip to the unit cube, and if that sums to less than 1, project onto the simplex
 * instead.
 */
function projectOr(point: Vector<f64>, size: i32): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < size; i++) sum += positivePart(point[i]);
  if (sum < 1) return simplexThreshold(point, size, floorOf(FactorType.Xor));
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
  for (let i = 0; i < last; i++) sum += lesser(positivePart(point[i]), level);
  if (level <= sum) {
    for (let i = 0; i < last; i++) point[i] = lesser(point[i], level);
    point[last] = level;
    return 0;
  }
  // The output equals the sum, which is XOR with the output negated.
  point[last] = 1 - point[last];
  const threshold = simplexThreshold(point, size, floorOf(FactorType.Xor));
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
