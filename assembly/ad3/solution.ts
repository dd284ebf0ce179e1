import { allocate, Vector } from "../vector";

/** In the order of STATUSES in src/decode/solution.ts. */
export enum Status {
  Optimal,
  Budget,
  Infeasible,
  Approximate,
}

/**
 * The best assignment found, and how the search ended. src/decode/solution.ts reads these fields by their
 * offsets.
 */
@unmanaged
export class Solution {
  /** -Infinity until there is an assignment. */
  objective: f64 = -Infinity;
  /** An upper bound on the score of any assignment. */
  bound: f64 = Infinity;
  status: Status = Status.Optimal;
  iterations: i32 = 0;
  /** The nodes of branch and bound, its root included. */
  nodes: i32 = 0;
  /** [variables]: 0 or 1. */
  values: Vector<i8>;

  constructor(variableCount: i32) {
    this.values = allocate<i8>(variableCount);
  }

  /** Copies every field but `values`. */
  @inline
  copyTo(address: usize): void {
    const copy = changetype<Solution>(address);
    copy.objective = this.objective;
    copy.bound = this.bound;
    copy.status = this.status;
    copy.iterations = this.iterations;
    copy.nodes = this.nodes;
  }
}
