/** In the order of FactorType in assembly/ad3/graph.ts, and spelled as in `.fg` files. */
export const FACTOR_TYPES = ["XOR", "ATMOSTONE", "OR", "XOROUT", "OROUT"] as const;

export type FactorType = (typeof FACTOR_TYPES)[number];

/**
 * A hard constraint: exactly one literal is true (XOR), at most one (ATMOSTONE) or at least one (OR); or the
 * last literal equals the sum of the others (XOROUT) or their disjunction (OROUT).
 */
export interface Factor {
  type: FactorType;
  /** Variables counted from 1, each at most once; a minus sign negates. */
  literals: readonly number[];
}

/** An assignment of binary variables scores the sum of the scores of the true ones. */
export interface FactorGraph {
  scores: ArrayLike<number>;
  factors: readonly Factor[];
}
