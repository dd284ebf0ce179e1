// The `framespan/decoders` entry point. Nothing under it imports from Node, so it also runs in a browser.
export type { BeamAssignment, BeamOptions, BeamScores } from "./beam.js";
export type { CrfPath, CrfScores } from "./crf.js";
export type { PackedSolutions } from "./decode-packed.js";
export { Decoders } from "./decoders.js";
export type { Factor, FactorGraph, FactorType } from "./factor-graph.js";
export { formatFactorGraphs, parseFactorGraphs } from "./fg-file.js";
export {
  DECODER_NAMES,
  type DecodeOptions,
  type DecoderName,
  type JointOutcome,
  type JointSolution,
} from "./joint.js";
export type { JointGraph, JointGraphOptions } from "./joint-graph.js";
export type { JointCandidate, JointFrame, JointProblem, JointRole, JointTarget } from "./joint-problem.js";
export type { PackedProblems } from "./packed-problems.js";
export type { RoleRange, TokenRange } from "./range.js";
export type { GraphOptions, GraphSolution } from "./solve-graph.js";
export type { TreeScores } from "./tree.js";
