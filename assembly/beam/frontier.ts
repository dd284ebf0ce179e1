import { allocate, Vector } from "../vector";

/** A binary max-heap that holds, for each option, the best hypothesis that it has not yet extended. */
@unmanaged
export class Frontier {
  size: i32 = 0;
  /** [size + 1]; the entry after the last is -Infinity, so that every parent has two children. */
  scores: Vector<f64>;
  /** [size]: option << 32 | hypothesis. */
  pairs: Vector<u64>;

  constructor(room: i32) {
    this.scores = allocate<f64>(room + 1);
    this.pairs = allocate<u64>(room);
  }

  /** Adds an entry out of order; call `order` after the last. */
  @inline
  add(score: f64, pair: u64): void {
    this.scores[this.size] = score;
    this.pairs[this.size++] = pair;
  }

  order(): void {
    this.scores[this.size] = -Infinity;
    for (let i = (this.size >> 1) - 1; i >= 0; i--) this.sink(i, this.scores[i], this.pairs[i]);
  }

  removeTop(): void {
    const last = --this.size;
    const score = this.scores[last];
    this.scores[last] = -Infinity;
    if (last > 0) this.sink(0, score, this.pairs[last]);
  }

  /** Replaces the entry at `index`, and sifts the new one down to restore the heap. */
  @inline
  sink(index: i32, score: f64, pair: u64): void {
    const scores = this.scores;
    const pairs = this.pairs;
    const size = this.size;
    let at = index;
    for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
      child += i32(scores[child + 1] > scores[child]);
      if (scores[child] <= score) break;
      scores[at] = scores[child];
      pairs[at] = pairs[child];
      at = child;
    }
    scores[at] = score;
    pairs[at] = pair;
  }
}
