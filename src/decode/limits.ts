/** The largest inputs. They keep every index within its field, and a call within a few hundred megabytes. */
export const LIMITS = {
  tokens: 65_535,
  /** Finding a tree takes time with the cube of this. */
  treeTokens: 512,
  roles: 511,
  /** The numbers in any one table, given or returned. */
  cells: 1 << 22,
  /** K, and the width of a beam. */
  hypotheses: 10_000,
  /** The variables of a graph, or the frames and candidates of a joint problem. */
  variables: 1 << 19,
  literals: 1 << 21,
  candidatesPerFrame: 8192,
  /** For the CRF and beam search. -Infinity is allowed there. */
  tableScore: 1e30,
  /** The size of a score in a graph or a joint problem. */
  graphScore: 1e12,
  integer: 2 ** 31 - 1,
} as const;
