// The exports of the WASM module. To call a decoder, JavaScript calls `reserve`, writes the input at the
// address that it returns, calls the decoder, and reads the result from the address that this returns. Only
// numbers cross. The wrappers in src/decode/ validate the input, and the decoders assume that it is valid.
// Packed problems are the exception, and are checked here as they are read.
import { Graph } from "./ad3/graph";
import { Chain } from "./crf/chain";
import { PackedReader } from "./joint/packed-reader";
import { Problem } from "./joint/problem";
import { allTargets, sentenceGraph } from "./joint/sentence-graph";
import { Vector } from "./vector";

export { solveGraph } from "./ad3/solve-graph";
export { reserve } from "./arena";
export { assignSpans, findBadDouble } from "./beam/assign-spans";
export { bestPaths } from "./crf/best-paths";
export { findBadScore } from "./crf/chain";
export { logPartition } from "./crf/partition";
export { spanMarginals } from "./crf/span-marginals";
export { tokenMarginals } from "./crf/token-marginals";
export { listChoice } from "./joint/choice";
export { decode } from "./joint/decode";
export { decodePacked } from "./joint/decode-packed";
export { takeStep } from "./linear/adadelta";
export { inputRoom, newLinearModel } from "./linear/model";
export { scoreCandidates } from "./linear/score";
export { accumulateLoss } from "./linear/squared-hinge";
export { readWeights, writeWeights } from "./linear/transfer";
export { bestTree } from "./tree/eisner";

export function newChain(input: Vector<f32>, length: i32, roleCount: i32): Chain {
  return new Chain(input, length, roleCount);
}

export function newGraph(
  variableCount: i32,
  factorCount: i32,
  scores: Vector<f64>,
  types: Vector<i32>,
  firstEdge: Vector<i32>,
  literals: Vector<i32>,
): Graph {
  return new Graph(variableCount, factorCount, scores, types, firstEdge, literals);
}

export function newProblem(
  targetCount: i32,
  firstFrame: Vector<i32>,
  frames: usize,
  candidates: usize,
  excludes: Vector<i32>,
  pieces: Vector<u32>,
): Problem {
  return new Problem(targetCount, firstFrame, frames, candidates, excludes, pieces);
}

export function graphOfProblem(problem: Problem): Graph {
  return sentenceGraph(problem, allTargets(problem), problem.targetCount);
}

export function newPackedReader(
  input: Vector<f64>,
  problemRows: u32,
  targetRows: u32,
  frameRows: u32,
  candidateRows: u32,
  spanRows: u32,
  pairRows: u32,
): PackedReader {
  return new PackedReader(input, problemRows, targetRows, frameRows, candidateRows, spanRows, pairRows);
}
