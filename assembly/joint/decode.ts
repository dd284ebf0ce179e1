import { BeamChooser } from "./beam-chooser";
import { Choice } from "./choice";
import { decodeAd3 } from "./decode-ad3";
import { decodeJoint } from "./decode-joint";
import { decodeInOrder } from "./in-order";
import { Problem } from "./problem";
import { ViterbiChooser } from "./viterbi-chooser";

/** In the order of DECODER_NAMES in src/decode/joint.ts. */
export enum Decoder {
  Joint,
  Ad3,
  Beam,
  Viterbi,
}

/** For every decoder but Ad3, each candidate must have a positive score. `width` is that of beam search. */
export function decode(problem: Problem, decoder: Decoder, budget: i32, width: i32): Choice {
  if (decoder === Decoder.Joint) return decodeJoint(problem, budget, width);
  if (decoder === Decoder.Ad3) return decodeAd3(problem, budget);
  if (decoder === Decoder.Beam) return decodeInOrder(problem, new BeamChooser(problem, width));
  return decodeInOrder(problem, new ViterbiChooser(problem));
}
