// The exact shortcut for one target by itself. Under each frame its best candidates are a heaviest
// independent set of the conflict graph, which a search on 64-bit sets finds at once when it is small.
import { Choice } from "./choice";
import { ConflictGraph, MAX_CANDIDATES } from "./conflict-graph";
import { Problem } from "./problem";

/** The branchings that one target may take before it is left to AD³. */
const MAX_BRANCHINGS = 500;

/** Every candidate must have a positive score. */
@unmanaged
export class TargetSearch {
  private problem: Problem;
  private graph: ConflictGraph = new ConflictGraph();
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
      this.graph.build(problem, frame);
      this.search(this.graph.all, 0, frame.score);
      if (this.branchingsLeft < 0) return false;
      if (this.bestScore === toBeat) continue;
      choice.frames[target] = f;
      const values = choice.solution.values;
      for (let rank = 0; rank < count; rank++)
        values[this.graph.candidates[rank]] = i8((this.bestSet >> u64(rank)) & 1);
    }
    return true;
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
      const rivals = open & this.graph.rivals[rank];
      this.search(
        open & (open - 1) & ~rivals,
        chosen | (u64(1) << u64(rank)),
        score + this.graph.scores[rank],
      );
      if (rivals === 0) return;
    }
  }

  /** Covers the set with cliques, greedily. Each can give at most its heaviest member. */
  private bound(set: u64): f64 {
    let sum: f64 = 0;
    for (let uncovered = set; uncovered !== 0; ) {
      sum += this.graph.scores[i32(ctz(uncovered))];
      for (let joinable = uncovered; joinable !== 0; ) {
        const rank = ctz(joinable);
        uncovered ^= u64(1) << rank;
        joinable &= this.graph.rivals[i32(rank)];
      }
    }
    return sum;
  }
}
