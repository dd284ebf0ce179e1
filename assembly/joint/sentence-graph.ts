import { FactorType, Graph } from "../ad3/graph";
import { Solution } from "../ad3/solution";
import { solveGraph } from "../ad3/solve-graph";
import { allocate, Vector } from "../vector";
import { Choice } from "./choice";
import { addFrameFactors } from "./frame-factors";
import { GraphBuilder } from "./graph-builder";
import { Problem, UNTYPED } from "./problem";
import { addTypeFactors } from "./type-factors";

export function allTargets(problem: Problem): Vector<i32> {
  const targets = allocate<i32>(problem.targetCount);
  for (let target = 0; target < problem.targetCount; target++) targets[target] = target;
  return targets;
}

/** The factor graph of some targets. Variables go target by target: each frame's z, then its candidates' y. */
export function sentenceGraph(problem: Problem, targets: Vector<i32>, targetCount: i32): Graph {
  let variableCount = 0;
  let pieceCount = 0;
  for (let i = 0; i < targetCount; i++) {
    const first = problem.firstCandidate(targets[i]);
    const end = problem.firstCandidate(targets[i] + 1);
    variableCount += problem.firstFrame[targets[i] + 1] - problem.firstFrame[targets[i]] + end - first;
    if (end > first) pieceCount += problem.candidate(end - 1).endPiece - problem.candidate(first).firstPiece;
  }
  const scores = allocate<f64>(variableCount);
  const types = allocate<i32>(variableCount);
  const owners = allocate<i32>(variableCount);
  const typedPieces = allocate<u64>(pieceCount);
  let typedCount = 0;

  const builder = new GraphBuilder();
  let variable = 0;
  for (let i = 0; i < targetCount; i++) {
    addOneFrame(builder, problem, targets[i], variable);
    for (let f = problem.firstFrame[targets[i]]; f < problem.firstFrame[targets[i] + 1]; f++) {
      const frame = problem.frame(f);
      addFrameFactors(builder, problem, frame, variable);
      scores[variable++] = frame.score;
      for (let c = frame.firstCandidate; c < frame.endCandidate; c++, variable++) {
        const candidate = problem.candidate(c);
        scores[variable] = candidate.score;
        if (candidate.entityType === UNTYPED) continue;
        types[variable] = candidate.entityType;
        owners[variable] = i;
        for (let p = candidate.firstPiece; p < candidate.endPiece; p++) {
          typedPieces[typedCount++] = (u64(problem.pieces[p]) << 32) | u64(variable);
        }
      }
    }
  }
  addTypeFactors(builder, typedPieces, typedCount, types, owners);
  return builder.finish(scores, variableCount);
}

function addOneFrame(builder: GraphBuilder, problem: Problem, target: i32, firstVariable: i32): void {
  let z = firstVariable;
  for (let f = problem.firstFrame[target]; f < problem.firstFrame[target + 1]; f++) {
    builder.add(z);
    z += 1 + problem.frame(f).endCandidate - problem.frame(f).firstCandidate;
  }
  builder.close(FactorType.Xor);
}

/**
 * Solves some targets together by AD³, and writes the result into `choice`. There is a result at any budget,
 * since on these graphs propagation leaves no dead ends, and so rounding always succeeds.
 */
export function solveTogether(
  problem: Problem,
  targets: Vector<i32>,
  targetCount: i32,
  budget: i32,
  choice: Choice,
): Solution {
  const solution = solveGraph(sentenceGraph(problem, targets, targetCount), budget);
  let variable = 0;
  for (let i = 0; i < targetCount; i++) {
    for (let f = problem.firstFrame[targets[i]]; f < problem.firstFrame[targets[i] + 1]; f++) {
      if (solution.values[variable++] === 1) choice.frames[targets[i]] = f;
      const frame = problem.frame(f);
      for (let c = frame.firstCandidate; c < frame.endCandidate; c++)
        choice.solution.values[c] = solution.values[variable++];
    }
  }
  choice.solution.iterations += solution.iterations;
  choice.solution.nodes += solution.nodes;
  return solution;
}
