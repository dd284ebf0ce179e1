import type { JointAnswer } from "../decode/assess-answer.js";
import type { DecoderName, Decoders, JointProblem } from "../decode/index.js";
import { type PackedAnswer, packAnswer } from "../decode/unpack.js";
import type { WeighedProblem } from "./weighed-problem.js";

/** Chooses a frame for each target of a problem, and which of that frame's candidate arguments to keep. */
export type JointDecoder = (problem: JointProblem) => JointAnswer;

/** The same, as the analyser calls it. */
export type PackedDecoder = (problem: WeighedProblem) => PackedAnswer;

/** Our own decoders read the packed tables. A user's is given objects. */
export function packedDecoderOf(decoder: DecoderName | JointDecoder, decoders: Decoders): PackedDecoder {
  if (typeof decoder !== "function") return ({ packed }) => decoders.decodePacked(packed, { decoder });
  return (weighed) => {
    const problem = weighed.toObjects();
    return packAnswer(problem, decoder(problem));
  };
}
