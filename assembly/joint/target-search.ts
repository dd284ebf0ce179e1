// The second shortcut, an exact search for one target alone. Under each frame, the best candidates are a
// maximum-weight independent set of the conflict graph. For up to 64 candidates, branch and bound on bit sets
// finds it quickly.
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

  /** Branches on the highest-scoring open candidate: first with it chosen, then without it. */
  private search(openSet: u64, chosen: u64, score: f64): void {
    if (score > this.bestScore) {
      this.bestScore = score;
      this.bestSet = chosen;
    }
    for (let open = openSet; open !== 0 && score + this.bound(open) > this.bestScore; open &= open - 1) {
      if (--this.branchingsLeft < 0) return;
      const rank = i32(ctz(open));
      const neighbours = open & this.graph.neighbours[rank];
      this.search(
        open & (open - 1) & ~neighbours,
        chosen | (u64(1) << u64(rank)),
        score + this.graph.scores[rank],
      );
      if (neighbours === 0) return;
    }
  }

  /**
   * An upper bound on what a set can add. It is covered greedily with cliques, and each clique gives at most
   * its best member.
   */
  private bound(set: u64): f64 {
    let sum: f64 = 0;
    for (let uncovered = set; uncovered !== 0; ) {
      sum += this.graph.scores[i32(ctz(uncovered))];
      for (let joinable = uncovered; joinable !== 0; ) {
        const rank = ctz(joinable);
        uncovered ^= u64(1) << rank;
        joinable &= this.graph.neighbours[i32(rank)];
      }
    }
    return sum;
  }
}
