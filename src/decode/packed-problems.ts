/**
 * Any number of joint problems as flat, row-major tables. A row counts the rows that it owns in the tables below it,
 * and those come in the order of their owners, so joining each table of two inputs gives their problems in one.
 * Whole numbers are read fastest from an Int32Array, and scores from a Float64Array.
 */
export interface PackedProblems {
  /** [problems]: the number of its targets. */
  problems: ArrayLike<number>;
  /** [targets]: the number of its frames, at least 1. */
  targets: ArrayLike<number>;
  /** [frames, 2]: the number of its candidates, and of its pairs in `excludes`. */
  frames: ArrayLike<number>;
  /** [frames] */
  frameScores: ArrayLike<number>;
  /**
   * [candidates, 4]: its role; 1 if that role is core, and else 0; its entity type, or -1 for none; and the number of
   * its spans, at least 1.
   */
  candidates: ArrayLike<number>;
  /** [candidates] */
  candidateScores: ArrayLike<number>;
  /** [spans, 2]: start and end. Those of one candidate go from left to right, and do not overlap. */
  spans: ArrayLike<number>;
  /** [pairs, 2]: two roles that cannot both be filled. */
  excludes: ArrayLike<number>;
}

/** The columns of the tables of whole numbers that have more than one. */
export const COLUMNS = { frames: 2, candidates: 4, spans: 2, excludes: 2 } as const;

/** The entity type of a candidate that has none. */
export const UNTYPED = -1;
