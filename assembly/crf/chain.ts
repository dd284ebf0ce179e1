// A linear-chain CRF over BIO labels (Yang and Mitchell 2017, Equation 1). It ranges over the label
// sequences in which I of a role follows only B or I of that role, and a sequence scores
// start[y_0] + Σ emissions[t, y_t] + Σ transitions[y_t, y_t+1] + end[y_last].
import { allocate, filled, Vector } from "../vector";
import { tileIndex } from "./tiles";

/** The largest score allowed. No sum of such scores overflows a float. */
const MAX_SCORE: f32 = 1e30;

/**
 * A CRF's scores, rearranged for SIMD. Slot 0 is O and slot r + 1 is role r. State s is the label that opens
 * slot s (O or B), and may follow any state. State `slots + s` is its I, which has just two predecessors, so
 * only half of the transition matrix is ever multiplied. Padding states score -Infinity.
 */
@unmanaged
export class Chain {
  length: i32;
  roleCount: i32;
  /** roleCount + 1, rounded up to a multiple of 4. There are twice as many states. */
  slots: i32;
  /** [length, states], with the start and end scores added in. */
  emissions: Vector<f32>;
  /** [states from, slots to] in tiles: the transitions to O and B. */
  opening: Vector<f32>;
  /** [states]: the transition from a state to the I of its own slot. */
  extending: Vector<f32>;

  /** `input` holds the emissions [length, labels], transitions [labels, labels], start and end. */
  constructor(input: Vector<f32>, length: i32, roleCount: i32) {
    const slots = (roleCount + 4) & ~3;
    this.length = length;
    this.roleCount = roleCount;
    this.slots = slots;
    this.emissions = allocate<f32>(length * 2 * slots);
    this.opening = allocate<f32>(2 * slots * slots);
    this.extending = filled<f32>(2 * slots, -Infinity);
    const labels = 2 * roleCount + 1;
    this.readTransitions(input.from(length * labels));
    if (length > 0) this.readEmissions(input, input.from((length + labels) * labels));
  }

  @inline
  labelOf(state: i32): i32 {
    return state < this.slots ? max(2 * state - 1, 0) : 2 * (state - this.slots);
  }

  transition(from: i32, to: i32): f32 {
    const slots = this.slots;
    if (to < slots) return this.opening[tileIndex(2 * slots, from, to)];
    return from === to || from === to - slots ? this.extending[from] : -Infinity;
  }

  private readEmissions(emissions: Vector<f32>, boundaries: Vector<f32>): void {
    const slots = this.slots;
    const states = 2 * slots;
    this.spread(emissions, this.length, this.emissions);
    const ends = allocate<f32>(2 * states);
    this.spread(boundaries, 2, ends);
    const first = this.emissions;
    const last = first.from((this.length - 1) * states);
    for (let s = 0; s < states; s += 4) {
      first.setLanes(s, s < slots ? f32x4.add(first.lanes(s), ends.lanes(s)) : f32x4.splat(-Infinity));
      last.setLanes(s, f32x4.add(last.lanes(s), ends.lanes(states + s)));
    }
  }

  private readTransitions(transitions: Vector<f32>): void {
    const slots = this.slots;
    const states = 2 * slots;
    const roleCount = this.roleCount;
    const labels = 2 * roleCount + 1;
    const opening = this.opening;
    const rows = allocate<f32>(labels * states);
    this.spread(transitions, labels, rows);
    for (let state = 0; state < states; state++) {
      const slot = state < slots ? state : state - slots;
      const isLabel = slot <= roleCount && state !== slots;
      const row = rows.from(this.labelOf(state) * states);
      for (let to = 0; to < slots; to += 4) {
        opening.setLanes(to * states + 4 * state, isLabel ? row.lanes(to) : f32x4.splat(-Infinity));
      }
      if (isLabel) this.extending[state] = row[slots + slot];
    }
  }

  /** Turns rows of labels into rows of states. */
  private spread(source: Vector<f32>, rows: i32, target: Vector<f32>): void {
    const slots = this.slots;
    const labels = 2 * this.roleCount + 1;
    const none = f32x4.splat(-Infinity);
    for (let slot = 0; slot < slots; slot += 4) {
      const isLabel = i32x4.le_s(i32x4(0, 1, 2, 3), i32x4.splat(this.roleCount - slot));
      let from = source.from(2 * slot - 1);
      let to = target.from(slot);
      for (let row = 0; row < rows; row++) {
        const low = from.lanes(0);
        const high = from.lanes(4);
        to.setLanes(0, v128.bitselect(v128.shuffle<f32>(low, high, 0, 2, 4, 6), none, isLabel));
        to.setLanes(slots, v128.bitselect(v128.shuffle<f32>(low, high, 1, 3, 5, 7), none, isLabel));
        from = from.from(labels);
        to = to.from(2 * slots);
      }
    }
    for (let row = 0; row < rows; row++) {
      target[2 * slots * row] = source[labels * row];
      target[2 * slots * row + slots] = -Infinity;
    }
  }
}

/** The index of the first score that is NaN or too great, or -1. */
export function findBadScore(scores: Vector<f32>, count: i32): i32 {
  let allGood = i32x4.splat(-1);
  let i = 0;
  for (; i + 4 <= count; i += 4)
    allGood = v128.and(allGood, f32x4.le(scores.lanes(i), f32x4.splat(MAX_SCORE)));
  for (i = i32x4.all_true(allGood) ? i : 0; i < count; i++) if (!(scores[i] <= MAX_SCORE)) return i;
  return -1;
}
