import type { JointFrame, JointRole } from "./joint-problem.js";
import { COLUMNS, type PackedProblems, UNTYPED } from "./packed-problems.js";
import type { TokenRange } from "./range.js";

/** A typed array that doubles its room when it is full. */
class Table<Cells extends Int32Array | Float64Array> {
  length = 0;
  cells: Cells;

  constructor(private readonly type: new (length: number) => Cells) {
    this.cells = new type(256);
  }

  push(value: number): void {
    if (this.length === this.cells.length) {
      const old = this.cells;
      this.cells = new this.type(2 * old.length);
      this.cells.set(old);
    }
    this.cells[this.length++] = value;
  }

  get filled(): Cells {
    return this.cells.subarray(0, this.length) as Cells;
  }
}

/** Writes packed problems row by row. Each row belongs to the last one added above it. It checks nothing. */
export class ProblemPacker {
  readonly #tables = {
    problems: new Table(Int32Array),
    targets: new Table(Int32Array),
    frames: new Table(Int32Array),
    frameScores: new Table(Float64Array),
    candidates: new Table(Int32Array),
    candidateScores: new Table(Float64Array),
    spans: new Table(Int32Array),
    excludes: new Table(Int32Array),
  };

  /** Views of what has been added, which `clear` lets later rows overwrite. */
  get packed(): PackedProblems {
    const { problems, targets, frames, frameScores, candidates, candidateScores, spans, excludes } =
      this.#tables;
    return {
      problems: problems.filled,
      targets: targets.filled,
      frames: frames.filled,
      frameScores: frameScores.filled,
      candidates: candidates.filled,
      candidateScores: candidateScores.filled,
      spans: spans.filled,
      excludes: excludes.filled,
    };
  }

  clear(): void {
    for (const table of Object.values(this.#tables)) table.length = 0;
  }

  addProblem(): void {
    this.#tables.problems.push(0);
  }

  addTarget(): void {
    const { problems, targets } = this.#tables;
    problems.cells[problems.length - 1]!++;
    targets.push(0);
  }

  addFrame(score: number, pairs: JointFrame["excludes"]): void {
    const { targets, frames, frameScores, excludes } = this.#tables;
    targets.cells[targets.length - 1]!++;
    frameScores.push(score);
    frames.push(0);
    frames.push(pairs?.length ?? 0);
    for (const pair of pairs ?? []) for (const role of pair) excludes.push(role);
  }

  /** @param pieces From left to right. */
  addCandidate(
    role: number,
    { core, entityType }: JointRole,
    pieces: readonly TokenRange[],
    score: number,
  ): void {
    const { frames, candidates, candidateScores, spans } = this.#tables;
    frames.cells[frames.length - COLUMNS.frames]!++;
    candidateScores.push(score);
    candidates.push(role);
    candidates.push(core ? 1 : 0);
    candidates.push(entityType ?? UNTYPED);
    candidates.push(pieces.length);
    for (const { start, end } of pieces) {
      spans.push(start);
      spans.push(end);
    }
  }
}
