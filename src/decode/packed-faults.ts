// Says what is wrong with packed problems. The WASM checks them much faster, but says only that something is.
import { badGraphScore, badInteger, isGraphScore, show } from "./checks.js";
import { LIMITS } from "./limits.js";
import { COLUMNS, type PackedProblems, UNTYPED } from "./packed-problems.js";
import { badRange, isRange } from "./range.js";

/** Refuses a cell that a copy into a typed array would silently change, such as 1.5, "2" or null. */
export function checkCells(name: string, table: ArrayLike<number>, kind: "whole numbers" | "scores"): void {
  for (let cell = 0; cell < table.length; cell++) {
    const value = table[cell]!;
    if (kind === "scores" && !isGraphScore(value)) throw badGraphScore(`${name}[${cell}]`, value);
    if (kind === "whole numbers" && (typeof value !== "number" || (value | 0) !== value))
      throw new RangeError(
        `Expected ${name}[${cell}] to be a whole number of 32 bits, but got ${show(value)}.`,
      );
  }
}

/** Throws the first fault in the cells of some tables whose shapes are right. */
export function checkPacked(packed: PackedProblems): void {
  const { targets, frames, candidates, spans, excludes } = packed;
  checkCells("frameScores", packed.frameScores, "scores");
  checkCells("candidateScores", packed.candidateScores, "scores");
  const column = (name: keyof PackedProblems, place: number, meaning: string, least: number, most: number) =>
    checkColumn(name, packed[name], place, meaning, least, most);
  const checkCount = (counted: number, counter: string, name: string, rows: number): void => {
    if (counted !== rows)
      throw new RangeError(
        `Expected ${counter} to count the ${rows} rows of ${name}, but it counts ${counted}.`,
      );
  };

  const most = LIMITS.integer;
  checkCount(column("problems", 0, "a number of targets", 0, most), "problems", "targets", targets.length);
  checkCount(
    column("targets", 0, "a number of frames", 1, most),
    "targets",
    "frames",
    packed.frameScores.length,
  );
  const candidateCount = column("frames", 0, "a number of candidates", 0, LIMITS.candidatesPerFrame);
  checkCount(candidateCount, "frames", "candidates", packed.candidateScores.length);
  checkCount(
    column("frames", 1, "a number of pairs", 0, most),
    "frames",
    "excludes",
    excludes.length / COLUMNS.excludes,
  );
  column("candidates", 0, "a role", 0, LIMITS.roles - 1);
  column("candidates", 1, "whether a role is core", 0, 1);
  column("candidates", 2, "an entity type", UNTYPED, most - 1);
  checkCount(
    column("candidates", 3, "a number of spans", 1, LIMITS.tokens),
    "candidates",
    "spans",
    spans.length / COLUMNS.spans,
  );
  for (const side of [0, 1]) column("excludes", side, "a role", 0, LIMITS.roles - 1);
  checkSpans(candidates, spans);
  checkCoreRoles(frames, candidates);
}

/** Returns the column's sum. */
function checkColumn(
  name: string,
  table: ArrayLike<number>,
  place: number,
  meaning: string,
  least: number,
  most: number,
): number {
  const columns = COLUMNS[name as keyof typeof COLUMNS] ?? 1;
  let sum = 0;
  for (let cell = place; cell < table.length; cell += columns) {
    const value = table[cell]!;
    if (value < least || value > most) throw badInteger(`${name}[${cell}], ${meaning},`, value, least, most);
    sum += value;
  }
  return sum;
}

function checkSpans(candidates: ArrayLike<number>, spans: ArrayLike<number>): void {
  for (let cell = 0, row = 0; cell < candidates.length; cell += COLUMNS.candidates) {
    for (let piece = 0; piece < candidates[cell + 3]!; piece++, row++) {
      const [start, end] = [spans[2 * row]!, spans[2 * row + 1]!];
      if (!isRange(start, end, LIMITS.tokens))
        throw badRange(`row ${row} of spans`, { start, end }, LIMITS.tokens);
      if (piece > 0 && start < spans[2 * row - 1]!)
        throw new RangeError(
          `Expected the spans of a candidate to go from left to right without overlapping, but row ${row} of spans starts before row ${row - 1} ends.`,
        );
    }
  }
}

function checkCoreRoles(frames: ArrayLike<number>, candidates: ArrayLike<number>): void {
  for (let cell = 0, row = 0; cell < frames.length; cell += COLUMNS.frames) {
    const firstRows = new Map<number, number>();
    for (const end = row + frames[cell]!; row < end; row++) {
      const role = candidates[COLUMNS.candidates * row]!;
      const first = firstRows.get(role) ?? row;
      firstRows.set(role, first);
      if (candidates[COLUMNS.candidates * row + 1] !== candidates[COLUMNS.candidates * first + 1])
        throw new RangeError(
          `Expected rows ${first} and ${row} of candidates, which fill the same role of one frame, to agree on whether it is core.`,
        );
    }
  }
}
