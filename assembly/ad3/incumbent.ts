import { Solution, Status } from "./solution";

/**
 * An answer is optimal when the bound is above it by no more than TOLERANCE, which the parts of a graph divide among
 * them, plus ROUNDING times its size.
 */
const TOLERANCE: f64 = 1e-9;
const ROUNDING: f64 = 1e-12;

/** The best assignment of one part so far, and the test of whether a bound leaves room for a better one. */
@unmanaged
export class Incumbent {
  solution: Solution;
  private tolerance: f64 = 0;

  constructor(variableCount: i32) {
    this.solution = new Solution(variableCount);
  }

  /** `scale` is the typical size of the part's scores, and `share` is its share of the graph. */
  @inline
  reset(scale: f64, share: f64): void {
    const solution = this.solution;
    solution.objective = -Infinity;
    solution.status = Status.Optimal;
    solution.iterations = 0;
    solution.nodes = 1;
    this.tolerance = share * TOLERANCE * (scale < 1 ? scale : 1);
  }

  @inline
  mayImprove(bound: f64): bool {
    const objective = this.solution.objective;
    return objective === -Infinity || bound > objective + this.slack(objective);
  }

  /** Whether an assignment of this score, if there is one, would be proved optimal by `bound`. */
  @inline
  reaches(score: f64, bound: f64): bool {
    return abs(bound - score) <= this.slack(score);
  }

  @inline
  private slack(objective: f64): f64 {
    return this.tolerance + ROUNDING * abs(objective);
  }
}
