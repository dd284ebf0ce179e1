import {
  DECODER_NAMES,
  type DecoderName,
  type Decoders,
  type JointProblem,
  type JointSolution,
} from "../decode/index.js";
import { FramespanError } from "../errors.js";

/** Chooses a frame for each target of a problem, and candidates of that frame. */
export type JointDecoder = (problem: JointProblem) => Pick<JointSolution, "targets">;

export async function loadJointDecoder(name: string, decoders: Decoders): Promise<JointDecoder> {
  const decoder = name as DecoderName;
  if (!DECODER_NAMES.includes(decoder)) {
    throw new FramespanError(
      "INVALID_OPTION",
      `Expected a decoder (${DECODER_NAMES.join(", ")}), but got "${name}".`,
    );
  }
  return (problem) => decoders.decode(problem, { decoder });
}
