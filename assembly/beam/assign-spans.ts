import { allocate, filled, Vector } from "../vector";
import { Beam } from "./beam";

/** Read by src/decode/beam.ts. */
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
  for (let role = 0; role < roleCount; role++) {
    beam.advance(scores.from(role * options), tokens, tokens, options, role === roleCount - 1 ? k : width);
  }
  const columns = allocate<i32>(beam.size * roleCount);
  for (let rank = 0; rank < beam.size; rank++) beam.trace(rank, columns.from(rank * roleCount));
  return new SpanAssignments(beam.size, beam.scores, columns);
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
