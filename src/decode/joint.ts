import { DEFAULT_WIDTH } from "./beam.js";
import { checkInteger, show } from "./checks.js";
import type { JointProblem } from "./joint-problem.js";
import { LIMITS } from "./limits.js";
import { CANDIDATE, FRAME, packProblem } from "./pack-problem.js";
import { DEFAULT_BUDGET, readSolution } from "./solution.js";
import type { Address, Wasm } from "./wasm.js";

export const DECODER_NAMES = ["joint", "ad3", "beam", "viterbi"] as const;

/** "joint" and "ad3" are exact, with and without shortcuts. "beam" and "viterbi" decide one target at a time. */
export type DecoderName = (typeof DECODER_NAMES)[number];

export interface DecodeOptions {
  /** "joint" by default. */
  decoder?: DecoderName;
  /** The iterations of AD³ that "joint" and "ad3" may spend. 100,000 by default. */
  budget?: number;
}

/** It satisfies every constraint, whatever its status. */
export interface JointSolution {
  /** "budget" means that it ran out before optimality was proved. "beam" and "viterbi" are always "approximate". */
  status: "optimal" | "budget" | "approximate";
  objective: number;
  /** No assignment scores more. */
  bound: number;
  /** For each target, the index of its frame and the ascending indices of that frame's chosen candidates. */
  targets: { frame: number; candidates: number[] }[];
  /** For "joint": "shortcut" when each target was settled by itself, and "ad3" when any needed AD³. */
  solvedBy: "shortcut" | "ad3" | "beam" | "viterbi";
  /** The iterations of AD³ spent. */
  iterations: number;
}

export function decode(wasm: Wasm, problem: JointProblem, options: DecodeOptions): JointSolution {
  const { decoder = "joint", budget = DEFAULT_BUDGET } = options;
  checkInteger("budget", budget, 0, LIMITS.integer);
  const packed = packProblem(wasm, problem, decoder !== "ad3");
  // A Choice of assembly/joint/choice.ts.
  const choice = run(wasm, decoder, packed.address, budget) >> 2;

  const { ints, bytes } = wasm.views();
  const { status, objective, bound, values, iterations, nodes } = readSolution(wasm, ints[choice]!);
  const chosenFrames = ints[choice + 1]! >> 2;
  // Lists are made at their final size, since growing them would cost as much as solving.
  const targets: JointSolution["targets"] = new Array(problem.targets.length);
  for (let t = 0; t < targets.length; t++) {
    const frame = ints[chosenFrames + t]!;
    const record = packed.frames + FRAME.size * frame;
    const first = ints[record + FRAME.firstCandidate]!;
    let count = 0;
    for (let c = first, end = ints[record + FRAME.endCandidate]!; c < end; c++) count += bytes[values + c]!;
    const candidates: number[] = new Array(count);
    for (let c = first, filled = 0; filled < count; c++) {
      candidates[filled] = ints[packed.candidates + CANDIDATE.size * c + CANDIDATE.index]!;
      filled += bytes[values + c]!;
    }
    targets[t] = { frame: frame - ints[packed.firstFrame + t]!, candidates };
  }
  const solvedBy = decoder !== "joint" ? decoder : nodes > 0 ? "ad3" : "shortcut";
  return { status: status as JointSolution["status"], objective, bound, targets, solvedBy, iterations };
}

function run({ exports }: Wasm, decoder: DecoderName, problem: Address, budget: number): Address {
  switch (decoder) {
    case "joint":
      return exports.decodeJoint(problem, budget, DEFAULT_WIDTH);
    case "ad3":
      return exports.decodeAd3(problem, budget);
    case "beam":
      return exports.decodeBeam(problem, DEFAULT_WIDTH);
    case "viterbi":
      return exports.decodeViterbi(problem);
    default:
      throw new RangeError(
        `Expected decoder to be one of ${DECODER_NAMES.join(", ")}, but got ${show(decoder)}.`,
      );
  }
}
