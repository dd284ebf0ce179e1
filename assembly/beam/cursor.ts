import { Vector } from "../vector";
import { intersects } from "./bit-set";

/** Sets of one word are tested this many at a time, so a search may read that far past the last hypothesis. */
export const LOOKAHEAD = 8;
/** The most hypotheses that a cursor keeps track of, when their sets have one word. */
const WINDOW = 32;

/**
 * Goes through the hypotheses that one option may extend, which are those that have taken none of the bits that it
 * needs. `taken` is [size + 1, words], and its last set is empty, which ends every search.
 */
@unmanaged
export class Cursor {
  option: i32 = 0;
  hypothesis: i32 = 0;
  /** A bit for each hypothesis from `first`: whether it is allowed, and not yet passed. */
  private allowed: u32 = 0;
  private first: i32 = 0;

  /** Moves to the next allowed hypothesis, and returns it. */
  @inline
  step(taken: Vector<u64>, size: i32, needed: Vector<u64>, words: i32): i32 {
    const allowed = this.allowed & (this.allowed - 1);
    if (allowed === 0) return this.seek(this.first + (words > 1 ? 1 : WINDOW), taken, size, needed, words);
    const hypothesis = this.first + ctz(allowed);
    this.allowed = allowed;
    this.hypothesis = hypothesis;
    return hypothesis;
  }

  /** Moves to the first allowed hypothesis from `from`, and returns it. */
  @inline
  seek(from: i32, taken: Vector<u64>, size: i32, needed: Vector<u64>, words: i32): i32 {
    let first = from;
    let allowed: u32 = 1;
    if (words > 1) {
      while (intersects(taken.from(first * words), needed, words)) first++;
    } else {
      const bits = v128.load64_splat(needed.address(0));
      for (first -= WINDOW, allowed = 0; allowed === 0; ) {
        first += WINDOW;
        for (let i = 0, count = min(WINDOW, size + 1 - first); i < count; i += LOOKAHEAD) {
          const sets = taken.from(first + i);
          allowed |=
            i16x8.bitmask(i16x8.narrow_i32x4_s(areFree(sets, bits), areFree(sets.from(4), bits))) << i;
        }
      }
    }
    this.first = first;
    this.allowed = allowed;
    this.hypothesis = first + ctz(allowed);
    return first + ctz(allowed);
  }
}

export function cursorAt(cursors: Vector<u8>, index: i32): Cursor {
  return changetype<Cursor>(cursors.address(index * i32(offsetof<Cursor>())));
}

/** A lane for each of four sets of one word: whether it has none of `bits`. */
function areFree(sets: Vector<u64>, bits: v128): v128 {
  const low = v128.and(sets.lanes(0), bits);
  const high = v128.and(sets.lanes(2), bits);
  const common = v128.or(v128.shuffle<f32>(low, high, 0, 2, 4, 6), v128.shuffle<f32>(low, high, 1, 3, 5, 7));
  return i32x4.eq(common, i32x4.splat(0));
}
