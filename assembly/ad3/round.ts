import { Assignment } from "./assignment";
import { FactorType, Graph } from "./graph";
import { Relaxation } from "./relaxation";
import { Solution } from "./solution";

/** Rounds each marginal to 0 or 1, which scores `objective`, and keeps that if it satisfies every factor and beats the solution. */
export function roundEach(graph: Graph, relaxation: Relaxation, objective: f64, solution: Solution): void {
  if (objective <= solution.objective) return;
  for (let factor = 0; factor < graph.factorCount; factor++) {
    let trueCount = 0;
    let truth = 0;
    for (let edge = graph.firstEdge[factor], end = graph.firstEdge[factor + 1]; edge < end; edge++) {
      const literal = graph.literals[edge];
      truth = i32(relaxation.marginal(literal >> 1) > 0.5) ^ (literal & 1);
      trueCount += truth;
    }
    if (!holds(graph.types[factor], trueCount, truth)) return;
  }
  solution.objective = objective;
  for (let v = 0; v < graph.variableCount; v++) solution.values[v] = i8(relaxation.marginal(v) > 0.5);
}

/** The score of the marginals, each rounded to 0 or 1 regardless of the factors. */
export function roundedScore(graph: Graph, relaxation: Relaxation): f64 {
  let score: f64 = 0;
  for (let v = 0; v < graph.variableCount; v++) score += f64(relaxation.marginal(v) > 0.5) * graph.scores[v];
  return score;
}

/** Whether a factor is satisfied when `trueCount` of its literals are true. `last` is 1 if its last one is. */
function holds(type: i32, trueCount: i32, last: i32): bool {
  if (type === FactorType.AtMostOne) return trueCount <= 1;
  if (type === FactorType.Xor) return trueCount === 1;
  return type === FactorType.Or ? trueCount > 0 : last === i32(trueCount > last);
}

/**
 * Completes `assignment` greedily, the likeliest variables first, and keeps the result if it beats the
 * solution. Every choice is propagated, so a result satisfies every factor; there may be none.
 */
export function round(
  graph: Graph,
  relaxation: Relaxation,
  assignment: Assignment,
  solution: Solution,
): void {
  const size = assignment.size;
  if (complete(graph, relaxation, assignment)) {
    let objective: f64 = 0;
    for (let v = 0; v < graph.variableCount; v++) objective += f64(assignment.values[v]) * graph.scores[v];
    if (objective > solution.objective) {
      solution.objective = objective;
      memory.copy(solution.values.address(0), assignment.values.address(0), graph.variableCount);
    }
  }
  assignment.undo(size);
}

function complete(graph: Graph, relaxation: Relaxation, assignment: Assignment): bool {
  const count = graph.variableCount;
  for (let level = 0.75; level > 0; level -= 0.25) {
    for (let v = 0; v < count; v++) {
      if (relaxation.marginal(v) > level && assignment.isFree(2 * v) && !prefer(assignment, 2 * v))
        return false;
    }
  }
  for (let v = 0; v < count; v++) {
    if (assignment.isFree(2 * v) && !prefer(assignment, 2 * v + i32(graph.scores[v] <= 0))) return false;
  }
  return true;
}

function prefer(assignment: Assignment, literal: i32): bool {
  return assignment.assume(literal) || assignment.assume(literal ^ 1);
}
