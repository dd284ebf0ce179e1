// The exact decoder with shortcuts. The only constraint between targets is that a span has one entity type,
// and it seldom binds. So each target is solved alone, and targets are merged into a group only when their
// answers clash. Solving groups apart relaxes the problem, so answers that are optimal for their groups and
// do not clash are optimal for the sentence.
import { Status } from "../ad3/solution";
import { allocate, filled } from "../vector";
import { BeamChooser } from "./beam-chooser";
import { Choice } from "./choice";
import { Components } from "./components";
import { Dominance } from "./dominance";
import { decodeInOrder } from "./in-order";
import { Problem } from "./problem";
import { solveTogether } from "./sentence-graph";
import { TargetSearch } from "./target-search";

/** After this many rounds, all targets that could ever clash are joined, which makes the next round the last. */
const LAZY_ROUNDS = 4;

/** Every candidate must have a positive score; the others are never needed, and are left out in reading. */
export function decodeJoint(problem: Problem, budget: i32, fallbackWidth: i32): Choice {
  const choice = new Choice(problem);
  const dominance = new Dominance(problem);
  let search: TargetSearch | null = null;
  // Most problems need no groups, so those are made only for a target that is too hard, or a possible clash.
  let components: Components | null = null;
  for (let target = 0; target < problem.targetCount; target++) {
    if (dominance.solve(target, choice)) continue;
    if (!search) search = new TargetSearch(problem);
    if (search.solve(target, choice)) {
      dominance.adopt(target, choice);
      continue;
    }
    if (!components) components = new Components(problem);
    components.unsolved[target] = true;
  }
  if (!components && dominance.mayClash) components = new Components(problem);
  if (components) return solveGroups(problem, choice, components, budget, fallbackWidth);
  choice.solution.objective = dominance.total;
  choice.solution.bound = dominance.total;
  return choice;
}

/** Solves the unsolved groups by AD³, and merges those whose answers clash, until none do. */
function solveGroups(
  problem: Problem,
  choice: Choice,
  components: Components,
  budget: i32,
  fallbackWidth: i32,
): Choice {
  const count = problem.targetCount;
  const solution = choice.solution;
  const members = allocate<i32>(count);
  // [targets]: how far the group of that name may be from its optimum.
  const gaps = filled<f64>(count, 0);
  for (let round = 0; ; round++) {
    for (let name = 0; name < count; name++) {
      if (!components.unsolved[name]) continue;
      components.unsolved[name] = false;
      const size = components.list(name, members);
      const group = solveTogether(problem, members, size, budget - solution.iterations, choice);
      for (let i = 0; i < size; i++) gaps[members[i]] = 0;
      gaps[name] = group.bound - group.objective;
    }
    if (!components.joinClashing(choice)) break;
    if (round === LAZY_ROUNDS) components.joinClashing(null);
  }

  choice.total(problem);
  solution.bound = solution.objective;
  for (let target = 0; target < count; target++) {
    solution.bound += gaps[target];
    if (gaps[target] > 0) solution.status = Status.Budget;
  }
  return solution.status === Status.Budget ? betterOf(choice, problem, fallbackWidth) : choice;
}

/**
 * When the budget has run out, returns the better of that answer and beam search's. A group that was left no
 * iterations was only rounded, and may be poor.
 */
function betterOf(stopped: Choice, problem: Problem, width: i32): Choice {
  const beam = decodeInOrder(problem, new BeamChooser(problem, width));
  const better = beam.solution.objective > stopped.solution.objective ? beam : stopped;
  const solution = better.solution;
  solution.bound = max(min(beam.solution.bound, stopped.solution.bound), solution.objective);
  solution.status = Status.Budget;
  solution.iterations = stopped.solution.iterations;
  solution.nodes = stopped.solution.nodes;
  return better;
}
