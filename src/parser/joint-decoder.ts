import type { JointAnswer } from "../decode/assess-answer.js";
import type { JointProblem } from "../decode/index.js";

/** Chooses a frame for each target of a problem, and which of that frame's candidate arguments to keep. */
export type JointDecoder = (problem: JointProblem) => JointAnswer;
