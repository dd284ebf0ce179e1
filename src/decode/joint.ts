import { DEFAULT_WIDTH } from "./beam.js";
import { checkInteger, show } from "./checks.js";
import type { JointProblem } from "./joint-problem.js";
import { LIMITS } from "./limits.js";
import { packProblem } from "./pack-problem.js";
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

/** A decoder's answer. It satisfies every constraint, whatever its status. */
export interface JointSolution {
  /** "budget" means that it ran out before optimality was proved. "beam" and "viterbi" are always "approximate". */
  status: "optimal" | "budget" | "approximate";
  objective: number;
  /** An upper bound on the score of any assignment. */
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
  const choice = run(wasm, decoder, packed, budget);

  const answer = wasm.exports.listChoice(packed, choice) >> 2;

  const { ints } = wasm.views();
  const { status, objective, bound, iterations, nodes } = readSolution(wasm, ints[choice >> 2]!);
  const targets: JointSolution["targets"] = new Array(problem.targets.length);
  for (let t = 0, at = answer; t < targets.length; t++) {
    const count = ints[at + 1]!;
    targets[t] = { frame: ints[at]!, candidates: listOf(ints, at + 2, count) };
    at += 2 + count;
  }
  const solvedBy = decoder !== "joint" ? decoder : nodes > 0 ? "ad3" : "shortcut";
  return { status: status as JointSolution["status"], objective, bound, targets, solvedBy, iterations };
}

/**
 * Copies some integers into an array. Short ones are written as literals, which V8 makes several times
 * faster, since most targets have few arguments.
 */
function listOf(ints: Int32Array, at: number, count: number): number[] {
  if (count === 1) return [ints[at]!];
  if (count === 2) return [ints[at]!, ints[at + 1]!];
  if (count === 3) return [ints[at]!, ints[at + 1]!, ints[at + 2]!];
  const list: number[] = new Array(count);
  for (let index = 0; index < count; index++) list[index] = ints[at + index]!;
  return list;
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
