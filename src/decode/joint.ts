import { DEFAULT_WIDTH } from "./beam.js";
import { checkInteger, show } from "./checks.js";
import type { JointProblem } from "./joint-problem.js";
import { LIMITS } from "./limits.js";
import { DEFAULT_BUDGET, readSolution } from "./solution.js";
import type { Address, Wasm } from "./wasm.js";
import { writeProblem } from "./write-problem.js";

/** In the order of Decoder in assembly/joint/decode.ts. */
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
  /** For "joint": "shortcut" when each target was settled by itself, and "ad3" when any needed AD³. */
  solvedBy: "shortcut" | "ad3" | "beam" | "viterbi";
  /** The iterations of AD³ spent. */
  iterations: number;
  /** For each target, the index of its frame and the ascending indices of that frame's chosen candidates. */
  targets: { frame: number; candidates: number[] }[];
}

/** How a decoder's search ended. */
export type JointOutcome = Omit<JointSolution, "targets">;

export function decode(wasm: Wasm, problem: JointProblem, options: DecodeOptions): JointSolution {
  const { decoder = "joint", budget = DEFAULT_BUDGET } = options;
  checkInteger("budget", budget, 0, LIMITS.integer);
  const code = codeOf(decoder);
  const written = writeProblem(wasm, problem, decoder !== "ad3");
  // A Choice of assembly/joint/choice.ts.
  const choice = wasm.exports.decode(written, code, budget, DEFAULT_WIDTH);
  const answer = wasm.exports.listChoice(written, choice) >> 2;

  const { ints } = wasm.views();
  const { status, objective, bound, solvedBy, iterations } = readOutcome(wasm, ints[choice >> 2]!, decoder);
  const targets: JointSolution["targets"] = new Array(problem.targets.length);
  for (let t = 0, at = answer; t < targets.length; t++) {
    const count = ints[at + 1]!;
    targets[t] = { frame: ints[at]!, candidates: listOf(ints, at + 2, count) };
    at += 2 + count;
  }
  return { status, objective, bound, targets, solvedBy, iterations };
}

/** A decoder's place in DECODER_NAMES. */
export function codeOf(decoder: DecoderName): number {
  const code = decoder === "joint" ? 0 : DECODER_NAMES.indexOf(decoder);
  if (code >= 0) return code;
  throw new RangeError(
    `Expected decoder to be one of ${DECODER_NAMES.join(", ")}, but got ${show(decoder)}.`,
  );
}

export function readOutcome(wasm: Wasm, solution: Address, decoder: DecoderName): JointOutcome {
  const { status, objective, bound, iterations, nodes } = readSolution(wasm, solution);
  const solvedBy = decoder !== "joint" ? decoder : nodes > 0 ? "ad3" : "shortcut";
  return { status: status as JointOutcome["status"], objective, bound, solvedBy, iterations };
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
