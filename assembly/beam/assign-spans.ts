import { allocate, filled, Vector } from "../vector";
import { Beam } from "./beam";

/** A margin for rounding, larger than the relative error of any sum of scores. */
const ROUNDING: f64 = 1e-9;

/** The best assignments, best first. src/decode/beam.ts reads these fields by their offsets. */
@unmanaged
export class SpanAssignments {
  constructor(
    public count: i32,
    /** [count] */
    public scores: Vector<f64>,
    /** [count, roles]: 0 for no span, s + 1 for span s. */
    public columns: Vector<i32>,
  ) {}
}

/** One span or none for each role, with no overlaps. `scores` is [roles, spans + 1] and `spans` [spans, 2]. */
export function assignSpans(
  scores: Vector<f64>,
  spans: Vector<i32>,
  roleCount: i32,
  spanCount: i32,
  width: i32,
  k: i32,
): SpanAssignments {
  let length = 1;
  for (let span = 0; span < spanCount; span++) length = max(length, spans[2 * span + 1]);
  const words = (length + 63) >> 6;
  const options = spanCount + 1;
  const tokens = filled<u64>(options * words, 0);
  for (let span = 0; span < spanCount; span++) {
    setBits(tokens.from((span + 1) * words), spans[2 * span], spans[2 * span + 1]);
  }

  const beam = new Beam(width, words, roleCount, options);
  if (k > 1 || !searchAboveGreedy(beam, scores, tokens, roleCount, options, width)) {
    beam.restart();
    for (let role = 0; role < roleCount; role++) {
      beam.advance(scores.from(role * options), tokens, tokens, options, role === roleCount - 1 ? k : width);
    }
  }
  const columns = allocate<i32>(beam.size * roleCount);
  for (let rank = 0; rank < beam.size; rank++) beam.trace(rank, columns.from(rank * roleCount));
  return new SpanAssignments(beam.size, beam.scores, columns);
}

/**
 * A faster search for the single best assignment. It finds a greedy answer first, and then prunes each
 * hypothesis that could not reach that score even with the best option of every later role. Those are the
 * tail of each beam, so the result is that of the full search. It returns false if nothing survives, as when
 * the greedy answer falls off the beam.
 */
function searchAboveGreedy(
  beam: Beam,
  scores: Vector<f64>,
  tokens: Vector<u64>,
  roleCount: i32,
  options: i32,
  width: i32,
): bool {
  const peaks = allocate<f64>(roleCount);
  let ceiling: f64 = 0;
  for (let role = 0; role < roleCount; role++) {
    const row = scores.from(role * options);
    let peak = row[0];
    for (let option = 1; option < options; option++) if (row[option] > peak) peak = row[option];
    peaks[role] = peak;
    ceiling += peak;
    beam.advanceGreedily(row, tokens, options);
  }
  const greedy = beam.scores[0];
  if (greedy === -Infinity) return false;
  beam.restart();
  beam.floor = greedy - ceiling - ROUNDING * (abs(greedy) + abs(ceiling) + 1);
  for (let role = 0; role < roleCount; role++) {
    beam.floor += peaks[role];
    beam.advance(scores.from(role * options), tokens, tokens, options, role === roleCount - 1 ? 1 : width);
  }
  return beam.size > 0;
}

function setBits(bits: Vector<u64>, start: i32, end: i32): void {
  const last = (end - 1) >> 6;
  for (let word = start >> 6; word <= last; word++) bits[word] = u64.MAX_VALUE;
  bits[start >> 6] &= u64.MAX_VALUE << u64(start);
  bits[last] &= u64.MAX_VALUE >> u64(63 - ((end - 1) & 63));
}

/** The index of the first score that is NaN or greater than `limit`, or -1. */
export function findBadDouble(scores: Vector<f64>, count: i32, limit: f64): i32 {
  for (let i = 0; i < count; i++) if (!(scores[i] <= limit)) return i;
  return -1;
}
