// The exact shortcut for one target by itself. Under each frame its best candidates are a heaviest
// independent set of the conflict graph, which a search on 64-bit sets finds at once when it is small.
import { allocate, Vector } from "../vector";
import { Choice } from "./choice";
import { Frame, Problem } from "./problem";

const MAX_CANDIDATES = 64;
/** The branchings that one target may take before it is left to AD³. */
const MAX_BRANCHINGS = 500;

/** Every candidate must have a positive score. */
@unmanaged
export class TargetSearch {
  private problem: Problem;
  /** The current frame's candidates, heaviest first; a set of them has one bit for each rank. */
  private order: Vector<i32> = allocate<i32>(MAX_CANDIDATES);
  private scores: Vector<f64> = allocate<f64>(MAX_CANDIDATES);
  private conflicts: Vector<u64> = allocate<u64>(MAX_CANDIDATES);
  private bestScore: f64 = 0;
  private bestSet: u64 = 0;
  private branchingsLeft: i32 = 0;

  constructor(problem: Problem) {
    this.problem = problem;
  }

  /** Writes the target's best frame and candidates into `choice`. False when it is too hard. */
  solve(target: i32, choice: Choice): bool {
    const problem = this.problem;
    this.bestScore = -Infinity;
    this.branchingsLeft = MAX_BRANCHINGS;
    for (let f = problem.firstFrame[target]; f < problem.firstFrame[target + 1]; f++) {
      const frame = problem.frame(f);
      const toBeat = this.bestScore;
      if (problem.ceiling(frame) <= toBeat) continue;
      const count = frame.endCandidate - frame.firstCandidate;
      if (count > MAX_CANDIDATES) return false;
      this.load(frame, count);
      this.search(count === 0 ? 0 : u64.MAX_VALUE >> u64(64 - count), 0, frame.score);
      if (this.branchingsLeft < 0) return false;
      if (this.bestScore === toBeat) continue;
      choice.frames[target] = f;
      const values = choice.solution.values;
      for (let rank = 0; rank < count; rank++) values[this.order[rank]] = i8((this.bestSet >> u64(rank)) & 1);
    }
    return true;
  }

  private load(frame: Frame, count: i32): void {
    const problem = this.problem;
    const order = this.order;
    const scores = this.scores;
    const conflicts = this.conflicts;
    for (let i = 0; i < count; i++) {
      const score = problem.candidate(frame.firstCandidate + i).score;
      let rank = i;
      for (; rank > 0 && scores[rank - 1] < score; rank--) {
        scores[rank] = scores[rank - 1];
        order[rank] = order[rank - 1];
      }
      scores[rank] = score;
      order[rank] = frame.firstCandidate + i;
    }
    for (let a = 0; a < count; a++) {
      conflicts[a] = 0;
      for (let b = 0; b < a; b++) {
        const conflict = u64(
          problem.conflict(frame, problem.candidate(order[a]), problem.candidate(order[b])),
        );
        conflicts[a] |= conflict << u64(b);
        conflicts[b] |= conflict << u64(a);
      }
    }
  }

  /** Tries the heaviest open candidate in, and then goes on without it. */
  private search(openSet: u64, chosen: u64, score: f64): void {
    if (score > this.bestScore) {
      this.bestScore = score;
      this.bestSet = chosen;
    }
    for (let open = openSet; open !== 0 && score + this.bound(open) > this.bestScore; open &= open - 1) {
      if (--this.branchingsLeft < 0) return;
      const rank = i32(ctz(open));
      const rivals = open & this.conflicts[rank];
      this.search(open & (open - 1) & ~rivals, chosen | (u64(1) << u64(rank)), score + this.scores[rank]);
      if (rivals === 0) return;
    }
  }

  /** Covers the set with cliques, greedily. Each can give at most its heaviest member. */
  private bound(set: u64): f64 {
    let sum: f64 = 0;
    for (let uncovered = set; uncovered !== 0; ) {
      sum += this.scores[i32(ctz(uncovered))];
      for (let joinable = uncovered; joinable !== 0; ) {
        const rank = ctz(joinable);
        uncovered ^= u64(1) << rank;
        joinable &= this.conflicts[i32(rank)];
      }
    }
    return sum;
  }
}
