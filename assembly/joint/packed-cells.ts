// Checks the cells of packed problems that are right or wrong by themselves, a whole table at a time. Integers are
// compared as unsigned, so one comparison refuses those that are negative or too great.
import { Vector } from "../vector";

/** As in src/decode/limits.ts. */
export const MAX_ROLES: u32 = 511;
const MAX_TOKENS: u32 = 65535;
const MAX_SCORE: f64 = 1e12;

export function areScores(scores: Vector<f64>, count: i32): bool {
  const limit = f64x2.splat(MAX_SCORE);
  let good = i32x4.splat(-1);
  for (let i = 0; i + 1 < count; i += 2) good = v128.and(good, f64x2.le(f64x2.abs(scores.lanes(i)), limit));
  return i32x4.all_true(good) && (count === 0 || abs(scores[count - 1]) <= MAX_SCORE);
}

/** A row is a role, whether it is core, an entity type from -1, and a number of spans from 1. */
export function areCandidates(cells: Vector<u32>, rows: i32): bool {
  const least = i32x4(0, 0, -1, 1);
  let widest = i32x4.splat(0);
  for (let row = 0; row < rows; row++) widest = i32x4.max_u(widest, i32x4.sub(cells.lanes(4 * row), least));
  return i32x4.all_true(i32x4.le_u(widest, i32x4(MAX_ROLES - 1, 1, i32.MAX_VALUE, MAX_TOKENS - 1)));
}

export function areRoles(cells: Vector<u32>, count: i32): bool {
  for (let i = 0; i < count; i++) if (cells[i] >= MAX_ROLES) return false;
  return true;
}

/** Writes each span as a piece, and returns whether all are in range. */
export function packSpans(spans: Vector<u32>, rows: i32, pieces: Vector<u32>): bool {
  let bad = i32x4.splat(0);
  let row = 0;
  for (; row + 4 <= rows; row += 4) {
    const starts = v128.shuffle<f32>(spans.lanes(2 * row), spans.lanes(2 * row + 4), 0, 2, 4, 6);
    const ends = v128.shuffle<f32>(spans.lanes(2 * row), spans.lanes(2 * row + 4), 1, 3, 5, 7);
    bad = v128.or(bad, v128.or(i32x4.ge_u(starts, ends), i32x4.shr_u(ends, 16)));
    pieces.setLanes(row, v128.or(i32x4.shl(starts, 16), ends));
  }
  for (; row < rows; row++) {
    const start = spans[2 * row];
    const end = spans[2 * row + 1];
    if (start >= end || end > MAX_TOKENS) return false;
    pieces[row] = (start << 16) | end;
  }
  return !v128.any_true(bad);
}
