import { Vector } from "../vector";

export function sumOfLanes(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** The greatest lane, in every lane. */
export function maxOfLanes(lanes: v128): v128 {
  const pairs = f32x4.pmax(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.pmax(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

/** The greatest of `count` values (a multiple of 4), in every lane. */
export function maxOf(values: Vector<f32>, count: i32): v128 {
  let best = values.lanes(0);
  for (let i = 4; i < count; i += 4) best = f32x4.pmax(best, values.lanes(i));
  return maxOfLanes(best);
}

export function subtract(values: Vector<f32>, count: i32, amount: v128, into: Vector<f32>): void {
  for (let i = 0; i < count; i += 4) into.setLanes(i, f32x4.sub(values.lanes(i), amount));
}
