import { Solution } from "../ad3/solution";
import { allocate, Vector } from "../vector";
import { Problem } from "./problem";

/** The answer to a joint problem. Read by src/decode/joint.ts. */
@unmanaged
export class Choice {
  /** Its values are the candidates'; only those under chosen frames mean anything. */
  solution: Solution;
  /** [targets] */
  frames: Vector<i32>;

  constructor(problem: Problem) {
    this.solution = new Solution(problem.firstCandidate(problem.targetCount));
    this.frames = allocate<i32>(problem.targetCount);
  }

  /** Sets the objective from what is chosen. */
  total(problem: Problem): void {
    const values = this.solution.values;
    let sum: f64 = 0;
    for (let target = 0; target < problem.targetCount; target++) {
      const frame = problem.frame(this.frames[target]);
      sum += frame.score;
      for (let c = frame.firstCandidate; c < frame.endCandidate; c++)
        sum += f64(values[c]) * problem.candidate(c).score;
    }
    this.solution.objective = sum;
  }
}
