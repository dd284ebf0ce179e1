import { Assignment } from "./assignment";
import { Graph } from "./graph";
import { Relaxation } from "./relaxation";
import { Solution } from "./solution";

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
