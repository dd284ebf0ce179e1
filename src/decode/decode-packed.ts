import { DEFAULT_WIDTH } from "./beam.js";
import { checkInteger, checkList, checkSize, show } from "./checks.js";
import { copyBytes, copyInts } from "./copy-out.js";
import { codeOf, type DecodeOptions, type JointOutcome, readOutcome } from "./joint.js";
import { LIMITS } from "./limits.js";
import { checkCells, checkPacked } from "./packed-faults.js";
import { COLUMNS, type PackedProblems } from "./packed-problems.js";
import { DEFAULT_BUDGET, SOLUTION_BYTES } from "./solution.js";
import type { Address, Wasm } from "./wasm.js";

/** The answers to some packed problems. Each satisfies every constraint, whatever its status. */
export interface PackedSolutions {
  /** One for each problem. */
  outcomes: JointOutcome[];
  /** [targets]: the chosen frame's index among the target's own. */
  frames: Int32Array;
  /** [candidates]: 1 for each that is chosen, and else 0. */
  chosen: Uint8Array;
}

export function decodePacked(wasm: Wasm, packed: PackedProblems, options: DecodeOptions): PackedSolutions {
  const { decoder = "joint", budget = DEFAULT_BUDGET } = options;
  checkInteger("budget", budget, 0, LIMITS.integer);
  const code = codeOf(decoder);
  // A PackedChoices of assembly/joint/decode-packed.ts.
  const choices = wasm.exports.decodePacked(writeTables(wasm, packed), code, budget, DEFAULT_WIDTH) >> 2;
  if (choices === 0) {
    checkPacked(packed);
    throw new RangeError("Expected the packed tables not to change during the call.");
  }

  const { ints, bytes } = wasm.views();
  const outcomes: JointOutcome[] = new Array(packed.problems.length);
  for (let problem = 0; problem < outcomes.length; problem++)
    outcomes[problem] = readOutcome(wasm, ints[choices]! + SOLUTION_BYTES * problem, decoder);
  return {
    outcomes,
    frames: copyInts(ints, ints[choices + 1]! >> 2, packed.targets.length),
    chosen: copyBytes(bytes, ints[choices + 2]!, packed.candidateScores.length),
  };
}

/** Checks the tables' shapes and copies them, in the order of assembly/joint/packed-reader.ts, which checks their cells. */
function writeTables(wasm: Wasm, packed: PackedProblems): Address {
  if (typeof packed !== "object" || packed === null)
    throw new TypeError(`Expected an object of packed tables, but got ${show(packed)}.`);
  const { problems, targets, frames, frameScores, candidates, candidateScores, spans, excludes } = packed;
  const problemRows = rowsOf("problems", problems, 1, LIMITS.variables);
  const targetRows = rowsOf("targets", targets, 1, LIMITS.variables);
  const frameRows = rowsOf("frames", frames, COLUMNS.frames, LIMITS.variables);
  const candidateRows = rowsOf("candidates", candidates, COLUMNS.candidates, LIMITS.variables);
  const spanRows = rowsOf("spans", spans, COLUMNS.spans, LIMITS.literals);
  const pairRows = rowsOf("excludes", excludes, COLUMNS.excludes, LIMITS.literals);
  checkSize("frames and candidates", frameRows + candidateRows, LIMITS.variables);
  checkScores("frameScores", frameScores, frameRows, "frames");
  checkScores("candidateScores", candidateScores, candidateRows, "candidates");

  const cells = problemRows + targetRows + frames.length + candidates.length + spans.length + excludes.length;
  const input = wasm.exports.reserve(8 * (frameRows + candidateRows) + 4 * cells);
  const { ints, doubles } = wasm.views();
  doubles.set(frameScores, input >> 3);
  doubles.set(candidateScores, (input >> 3) + frameRows);
  let at = (input >> 2) + 2 * (frameRows + candidateRows);
  at = append(problems, ints, at);
  at = append(targets, ints, at);
  at = append(frames, ints, at);
  at = append(candidates, ints, at);
  at = append(spans, ints, at);
  append(excludes, ints, at);
  return wasm.exports.newPackedReader(
    input,
    problemRows,
    targetRows,
    frameRows,
    candidateRows,
    spanRows,
    pairRows,
  );
}

function rowsOf(name: string, table: ArrayLike<number>, columns: number, limit: number): number {
  checkList(name, table);
  const rows = table.length / columns;
  if (!Number.isInteger(rows))
    throw new RangeError(
      `Expected ${name} to hold rows of ${columns} numbers, but got ${table.length} numbers.`,
    );
  if (rows > limit) checkSize(`rows of ${name}`, rows, limit);
  if (!(table instanceof Int32Array)) checkCells(name, table, "whole numbers");
  return rows;
}

function checkScores(name: string, scores: ArrayLike<number>, rows: number, owner: string): void {
  checkList(name, scores);
  if (scores.length !== rows)
    throw new RangeError(
      `Expected ${name} to hold ${rows} scores, one for each row of ${owner}, but got ${scores.length}.`,
    );
  if (!(scores instanceof Float64Array)) checkCells(name, scores, "scores");
}

/** Copies a table, and returns where it ends. `set` costs as much as a loop over about eight cells. */
function append(table: ArrayLike<number>, into: Int32Array, at: number): number {
  if (table.length > 8) into.set(table, at);
  else for (let cell = 0; cell < table.length; cell++) into[at + cell] = table[cell]!;
  return at + table.length;
}
