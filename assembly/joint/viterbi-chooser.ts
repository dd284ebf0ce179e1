import { sort } from "../sort";
import { allocate, Vector } from "../vector";
import { endOf, Frame, Problem, startOf } from "./problem";

/**
 * Chooses a frame's arguments by semi-Markov Viterbi: the best sequence of candidates that do not overlap,
 * each taken from its first token to its last. Viterbi cannot enforce constraints between roles, so
 * afterwards, of two candidates that repeat a core role or exclude each other, the lower-scoring is dropped.
 */
@unmanaged
export class ViterbiChooser {
  private problem: Problem;
  /** end << 48 | start << 32 | candidate, in order. */
  private keys: Vector<u64>;
  /** [count + 1]: the best score of a sequence among the first i keys. */
  private best: Vector<f64>;
  /** [count]: how many keys end by the time each starts. */
  private before: Vector<i32>;
  private sequence: Vector<i32>;

  constructor(problem: Problem) {
    const widest = problem.widestFrame();
    this.problem = problem;
    this.keys = allocate<u64>(widest);
    this.best = allocate<f64>(widest + 1);
    this.before = allocate<i32>(widest);
    this.sequence = allocate<i32>(widest);
  }

  choose(frame: Frame, offered: Vector<i32>, count: i32, values: Vector<i8>): f64 {
    const problem = this.problem;
    const sequence = this.sequence;
    const length = this.bestSequence(offered, count);
    let total: f64 = 0;
    for (let i = 0; i < length; i++) {
      const candidate = problem.candidate(sequence[i]);
      let fits = true;
      for (let j = 0; j < i && fits; j++) {
        fits =
          values[sequence[j]] === 0 || !problem.conflict(frame, candidate, problem.candidate(sequence[j]));
      }
      if (!fits) continue;
      values[sequence[i]] = 1;
      total += candidate.score;
    }
    return total;
  }

  /** Writes the best sequence's candidates, heaviest first, and returns their number. */
  private bestSequence(offered: Vector<i32>, count: i32): i32 {
    const problem = this.problem;
    const keys = this.keys;
    const best = this.best;
    for (let i = 0; i < count; i++) keys[i] = (this.extent(offered[i]) << 32) | u64(offered[i]);
    sort(keys, count);
    best[0] = 0;
    for (let i = 0; i < count; i++) {
      let before = i;
      while (before > 0 && keys[before - 1] >> 48 > ((keys[i] >> 32) & 0xffff)) before--;
      this.before[i] = before;
      best[i + 1] = max(best[i], best[before] + problem.candidate(i32(keys[i])).score);
    }
    let length = 0;
    for (let i = count - 1; i >= 0; i--) {
      if (best[i + 1] === best[i]) continue;
      this.insert(i32(keys[i]), length++);
      i = this.before[i];
    }
    return length;
  }

  /** end << 16 | start */
  private extent(index: i32): u64 {
    const candidate = this.problem.candidate(index);
    let start = i32.MAX_VALUE;
    let end = 0;
    for (let p = candidate.firstPiece; p < candidate.endPiece; p++) {
      start = min(start, startOf(this.problem.pieces[p]));
      end = max(end, endOf(this.problem.pieces[p]));
    }
    return (u64(end) << 16) | u64(start);
  }

  private insert(index: i32, length: i32): void {
    const problem = this.problem;
    const sequence = this.sequence;
    let at = length;
    for (; at > 0 && problem.candidate(sequence[at - 1]).score < problem.candidate(index).score; at--) {
      sequence[at] = sequence[at - 1];
    }
    sequence[at] = index;
  }
}
