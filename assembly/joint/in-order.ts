import { Status } from "../ad3/solution";
import { IntList } from "../int-list";
import { allocate, Vector } from "../vector";
import { Choice } from "./choice";
import { Frame, Problem, UNTYPED } from "./problem";

/**
 * The loop that the approximate decoders share. Targets are decided in order, each taking its best frame
 * under `chooser`. A candidate whose entity type clashes with an earlier decision is not offered.
 *
 * `chooser.choose(frame, offered, count, values)` sets to 1 the values of some offered candidates that do not
 * conflict, and returns the sum of their scores.
 */
export function decodeInOrder<Chooser>(problem: Problem, chooser: Chooser): Choice {
  const choice = new Choice(problem);
  const solution = choice.solution;
  const offered = allocate<i32>(problem.widestFrame());
  const typed = new IntList();
  let bound: f64 = 0;
  for (let target = 0; target < problem.targetCount; target++) {
    let best: f64 = -Infinity;
    let ceiling: f64 = -Infinity;
    for (let f = problem.firstFrame[target]; f < problem.firstFrame[target + 1]; f++) {
      const frame = problem.frame(f);
      ceiling = max(ceiling, problem.ceiling(frame));
      if (problem.ceiling(frame) <= best) continue;
      for (let c = frame.firstCandidate; c < frame.endCandidate; c++) solution.values[c] = 0;
      const score =
        frame.score + chooser.choose(frame, offered, offer(problem, frame, typed, offered), solution.values);
      if (score <= best) continue;
      best = score;
      choice.frames[target] = f;
    }
    bound += ceiling;
    const chosen = problem.frame(choice.frames[target]);
    for (let c = chosen.firstCandidate; c < chosen.endCandidate; c++) {
      if (solution.values[c] === 1 && problem.candidate(c).entityType !== UNTYPED) typed.push(c);
    }
  }
  choice.total(problem);
  solution.bound = max(bound, solution.objective);
  solution.status = Status.Approximate;
  return choice;
}

function offer(problem: Problem, frame: Frame, typed: IntList, offered: Vector<i32>): i32 {
  let count = 0;
  for (let c = frame.firstCandidate; c < frame.endCandidate; c++) {
    const candidate = problem.candidate(c);
    let clashes = false;
    for (let i = 0; i < typed.length && candidate.entityType !== UNTYPED && !clashes; i++) {
      clashes = problem.clash(candidate, problem.candidate(typed.items[i]));
    }
    if (!clashes) offered[count++] = c;
  }
  return count;
}
