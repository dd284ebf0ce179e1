import { allocate, filled, Vector } from "../vector";
import { Beam } from "./beam";
import { intersects, setBits, unite } from "./bit-set";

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

  const peaks = peaksOf(scores, roleCount, options);
  if (k === 1 && peaks.scores[0] > -Infinity && areApart(peaks.columns, roleCount, tokens, words))
    return peaks;

  const beam = new Beam(width, words, roleCount, options);
  if (k > 1 || !searchAboveGreedy(beam, scores, tokens, peaks, roleCount, options, width)) {
    beam.restart();
    for (let role = 0; role < roleCount; role++) {
      beam.advance(scores.from(role * options), tokens, tokens, options, role === roleCount - 1 ? k : width);
    }
  }
  const columns = allocate<i32>(beam.size * roleCount);
  for (let rank = 0; rank < beam.size; rank++) beam.trace(rank, columns.from(rank * roleCount));
  return new SpanAssignments(beam.size, beam.scores, columns);
}

/** The assignment of each role's best option. If no two of those overlap, it leads every beam, and is the answer. */
function peaksOf(scores: Vector<f64>, roleCount: i32, options: i32): SpanAssignments {
  const columns = allocate<i32>(roleCount);
  let total: f64 = 0;
  for (let role = 0; role < roleCount; role++) {
    const row = scores.from(role * options);
    let peak = row[0];
    let column = 0;
    for (let option = 1; option < options; option++) {
      if (row[option] <= peak) continue;
      peak = row[option];
      column = option;
    }
    columns[role] = column;
    total += peak;
  }
  return new SpanAssignments(1, filled<f64>(1, total), columns);
}

function areApart(columns: Vector<i32>, roleCount: i32, tokens: Vector<u64>, words: i32): bool {
  const taken = filled<u64>(words, 0);
  for (let role = 0; role < roleCount; role++) {
    const own = tokens.from(columns[role] * words);
    if (intersects(taken, own, words)) return false;
    unite(taken, own, words, taken);
  }
  return true;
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
  peaks: SpanAssignments,
  roleCount: i32,
  options: i32,
  width: i32,
): bool {
  const ceiling = peaks.scores[0];
  for (let role = 0; role < roleCount; role++)
    beam.advanceGreedily(scores.from(role * options), tokens, options);
  const greedy = beam.scores[0];
  if (greedy === -Infinity) return false;
  beam.restart();
  beam.floor = greedy - ceiling - ROUNDING * (abs(greedy) + abs(ceiling) + 1);
  for (let role = 0; role < roleCount; role++) {
    beam.floor += scores[role * options + peaks.columns[role]];
    beam.advance(scores.from(role * options), tokens, tokens, options, role === roleCount - 1 ? 1 : width);
  }
  return beam.size > 0;
}

/** The index of the first score that is NaN or greater than `limit`, or -1. */
export function findBadDouble(scores: Vector<f64>, count: i32, limit: f64): i32 {
  for (let i = 0; i < count; i++) if (!(scores[i] <= limit)) return i;
  return -1;
}
