import { Vector } from "../vector";

/** 2^-60. The product of two numbers this small is still a normal float, and subnormal ones are slow. */
export const FLOOR: f32 = 8.6736174e-19;
const LOG_FLOOR: f32 = -41.58883;

/** Adding 1.5 · 2^23 rounds a small float to an integer and leaves that integer in the low bits. */
const ROUNDER: f32 = 12582912;

/**
 * Replaces each x ≤ 0 with max(exp(x), FLOOR), and NaN with FLOOR.
 * exp(x) = 2^n · exp(r) with |r| ≤ ln(2) / 2, where six terms after the 1 of Taylor's series fill a float.
 */
export function exponentiate(values: Vector<f32>, count: i32): void {
  for (let i = 0; i < count; i += 4) {
    const x = f32x4.pmax(f32x4.splat(LOG_FLOOR), values.lanes(i));
    const rounded = f32x4.add(f32x4.mul(x, f32x4.splat(Mathf.LOG2E)), f32x4.splat(ROUNDER));
    const r = f32x4.sub(x, f32x4.mul(f32x4.sub(rounded, f32x4.splat(ROUNDER)), f32x4.splat(Mathf.LN2)));
    const square = f32x4.mul(r, r);
    let series = f32x4.add(line(1.0 / 24, 1.0 / 120, r), f32x4.mul(square, f32x4.splat(1.0 / 720)));
    series = f32x4.add(line(1.0 / 2, 1.0 / 6, r), f32x4.mul(square, series));
    series = f32x4.add(f32x4.add(f32x4.splat(1), r), f32x4.mul(square, series));
    values.setLanes(i, i32x4.add(series, i32x4.shl(rounded, 23)));
  }
}

function line(intercept: f32, slope: f32, x: v128): v128 {
  return f32x4.add(f32x4.splat(intercept), f32x4.mul(f32x4.splat(slope), x));
}
