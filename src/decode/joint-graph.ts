import { FACTOR_TYPES, type Factor, type FactorGraph } from "./factor-graph.js";
import type { JointProblem } from "./joint-problem.js";
import type { Wasm } from "./wasm.js";
import { writeProblem } from "./write-problem.js";

export interface JointGraphOptions {
  /** Leave out the candidates that do not score above 0, which keeps the optimum. False by default. */
  prune?: boolean;
}

export interface JointGraph extends FactorGraph {
  scores: Float64Array;
  /** What each variable stands for, by indices into the problem: a frame, or one of its candidates. */
  variables: { target: number; frame: number; candidate?: number }[];
}

export function factorGraph(
  wasm: Wasm,
  problem: JointProblem,
  { prune = false }: JointGraphOptions,
): JointGraph {
  // A Graph of assembly/ad3/graph.ts.
  const graph = wasm.exports.graphOfProblem(writeProblem(wasm, problem, prune)) >> 2;
  const { ints, doubles } = wasm.views();
  const scores = ints[graph + 2]! >> 3;
  const types = ints[graph + 3]! >> 2;
  const firstEdge = ints[graph + 4]! >> 2;
  const edges = ints[graph + 5]! >> 2;

  const factors: Factor[] = [];
  for (let f = 0; f < ints[graph + 1]!; f++) {
    const literals: number[] = [];
    for (let edge = ints[firstEdge + f]!; edge < ints[firstEdge + f + 1]!; edge++) {
      const literal = ints[edges + edge]!;
      literals.push(literal & 1 ? -((literal >> 1) + 1) : (literal >> 1) + 1);
    }
    factors.push({ type: FACTOR_TYPES[ints[types + f]!]!, literals });
  }
  return {
    scores: doubles.slice(scores, scores + ints[graph]!),
    factors,
    variables: variablesOf(problem, prune),
  };
}

function variablesOf({ targets }: JointProblem, prune: boolean): JointGraph["variables"] {
  return targets.flatMap(({ frames }, target) =>
    frames.flatMap(({ candidates }, frame) => [
      { target, frame },
      ...candidates.flatMap(({ score }, candidate) =>
        prune && score <= 0 ? [] : { target, frame, candidate },
      ),
    ]),
  );
}
