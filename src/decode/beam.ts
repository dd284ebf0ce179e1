import { badTableScore, checkInteger, checkList, checkShape, checkSize } from "./checks.js";
import { LIMITS } from "./limits.js";
import { type RoleRange, type TokenRange, writeRanges } from "./range.js";
import type { Wasm } from "./wasm.js";

/** The width of SEMAFOR's beam (Kshirsagar et al. 2015, Section 3.1). */
export const DEFAULT_WIDTH = 100;

export interface BeamScores {
  roleCount: number;
  spans: readonly TokenRange[];
  /** [roleCount, spans + 1]: column 0 leaves the role empty, and column s + 1 fills it with span s. -Infinity forbids. */
  scores: ArrayLike<number>;
}

export interface BeamOptions {
  /** How many hypotheses are kept after each role. 100 by default. */
  width?: number;
  /** How many assignments to return, at most `width`. 1 by default. */
  k?: number;
}

export interface BeamAssignment {
  score: number;
  /** The roles that are filled, in their order. */
  spans: RoleRange[];
}

export function beamSearch(wasm: Wasm, input: BeamScores, options: BeamOptions): BeamAssignment[] {
  const { roleCount, spans, scores } = input;
  const { width = DEFAULT_WIDTH, k = 1 } = options;
  checkInteger("width", width, 1, LIMITS.hypotheses);
  checkInteger("k", k, 1, width);
  checkInteger("roleCount", roleCount, 0, LIMITS.roles);
  checkList("spans", spans);
  const cells = roleCount * (spans.length + 1);
  checkSize("scores", cells, LIMITS.cells);
  checkShape("scores", scores, roleCount, spans.length + 1);

  const table = wasm.exports.reserve(8 * (cells + spans.length));
  const list = table + 8 * cells;
  wasm.views().doubles.set(scores, table >> 3);
  writeRanges(spans, LIMITS.tokens, wasm.views().ints, list >> 2);
  let length = 0;
  for (const { end } of spans) length = Math.max(length, end);
  checkSize("spans times tokens", spans.length * length, 64 * LIMITS.cells);
  const bad = wasm.exports.findBadDouble(table, cells, LIMITS.tableScore);
  if (bad >= 0) throw badTableScore("scores", scores, bad);
  const result = wasm.exports.assignSpans(table, list, roleCount, spans.length, width, k) >> 2;

  const { ints, doubles } = wasm.views();
  const assignments: BeamAssignment[] = [];
  for (let rank = 0; rank < ints[result]!; rank++) {
    const columns = (ints[result + 2]! >> 2) + rank * roleCount;
    const filled: RoleRange[] = [];
    for (let role = 0; role < roleCount; role++) {
      const column = ints[columns + role]!;
      if (column > 0) filled.push({ start: spans[column - 1]!.start, end: spans[column - 1]!.end, role });
    }
    assignments.push({ score: doubles[(ints[result + 1]! >> 3) + rank]!, spans: filled });
  }
  return assignments;
}
