import { Solution } from "../ad3/solution";
import { allocate, Vector } from "../vector";
import { Problem } from "./problem";

/** The answer to a joint problem. Read by src/decode/joint.ts. */
@unmanaged
export class Choice {
  /** It has a value, 0 or 1, for each candidate. Those under frames that were not chosen are undefined. */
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

/** For each target in turn: its frame, the number of chosen candidates, and those, by the caller's indices. */
export function listChoice(problem: Problem, choice: Choice): Vector<i32> {
  const list = allocate<i32>(2 * problem.targetCount + problem.firstCandidate(problem.targetCount) + 1);
  const values = choice.solution.values;
  let at = 0;
  for (let target = 0; target < problem.targetCount; target++) {
    const frame = problem.frame(choice.frames[target]);
    const head = at;
    at += 2;
    for (let c = frame.firstCandidate, end = frame.endCandidate; c < end; c++) {
      list[at] = problem.candidate(c).index;
      at += values[c];
    }
    list[head] = choice.frames[target] - problem.firstFrame[target];
    list[head + 1] = at - head - 2;
  }
  return list;
}
