import type { BeamScores, CrfScores, JointProblem, TokenRange, TreeScores } from "../decode/index.js";

/** The inputs that the decoders are timed on. */
export interface Workload {
  name: "real" | "real-hard" | "synthetic-1x" | "synthetic-10x";
  /** One for each target and frame, with the spans whose marginals are wanted. */
  chains: { scores: CrfScores; spans: readonly TokenRange[] }[];
  beams: BeamScores[];
  trees: TreeScores[];
  problems: JointProblem[];
}
