import { Choice } from "./choice";
import { Problem } from "./problem";
import { allTargets, solveTogether } from "./sentence-graph";

/** AD³ with branch and bound on the whole sentence's graph, with no shortcuts. */
export function decodeAd3(problem: Problem, budget: i32): Choice {
  const choice = new Choice(problem);
  const solution = solveTogether(problem, allTargets(problem), problem.targetCount, budget, choice);
  choice.solution.objective = solution.objective;
  choice.solution.bound = solution.bound;
  choice.solution.status = solution.status;
  return choice;
}
