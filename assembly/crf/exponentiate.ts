import { Vector } from "../vector";

/**
 * The least probability, 2^-60. The product of two such is still a normal float, which matters because
 * subnormal ones are slow.
 */
export const FLOOR: f32 = 8.6736174e-19;
const LOG_FLOOR: f32 = -41.58883;

/** Adding 1.5 · 2^23 rounds a small float to an integer and leaves that integer in the low bits. */
const ROUNDER: f32 = 12582912;

/**
 * The constants are loaded from memory, because V8 rebuilds a literal vector at each use but keeps a loaded
 * one in a register.
 */
const CONSTANTS = memory.data<f32>([
  LOG_FLOOR,
  ROUNDER,
  Mathf.LOG2E,
  Mathf.LN2,
  1,
  1.0 / 2,
  1.0 / 6,
  1.0 / 24,
  1.0 / 120,
  1.0 / 720,
]);

/**
 * Replaces each x ≤ 0 with max(exp(x), FLOOR), and NaN with FLOOR.
 * exp(x) = 2^n · exp(r) with |r| ≤ ln(2) / 2, where six terms after the 1 of Taylor's series fill a float.
 */
export function exponentiate(values: Vector<f32>, count: i32): void {
  const logFloor = v128.load32_splat(CONSTANTS, 0);
  const rounder = v128.load32_splat(CONSTANTS, 4);
  const log2E = v128.load32_splat(CONSTANTS, 8);
  const ln2 = v128.load32_splat(CONSTANTS, 12);
  const one = v128.load32_splat(CONSTANTS, 16);
  const c2 = v128.load32_splat(CONSTANTS, 20);
  const c3 = v128.load32_splat(CONSTANTS, 24);
  const c4 = v128.load32_splat(CONSTANTS, 28);
  const c5 = v128.load32_splat(CONSTANTS, 32);
  const c6 = v128.load32_splat(CONSTANTS, 36);
  for (let i = 0; i < count; i += 4) {
    const x = f32x4.pmax(logFloor, values.lanes(i));
    const rounded = f32x4.add(f32x4.mul(x, log2E), rounder);
    const r = f32x4.sub(x, f32x4.mul(f32x4.sub(rounded, rounder), ln2));
    const square = f32x4.mul(r, r);
    let series = f32x4.add(f32x4.add(c4, f32x4.mul(c5, r)), f32x4.mul(c6, square));
    series = f32x4.add(f32x4.add(c2, f32x4.mul(c3, r)), f32x4.mul(square, series));
    series = f32x4.add(f32x4.add(one, r), f32x4.mul(square, series));
    values.setLanes(i, i32x4.add(series, i32x4.shl(rounded, 23)));
  }
}
