import type { Address, Wasm } from "./wasm.js";

/** The iterations of AD³ that one call may spend. */
export const DEFAULT_BUDGET = 100_000;

/** In the order of Status in assembly/ad3/solution.ts. */
const STATUSES = ["optimal", "budget", "infeasible", "approximate"] as const;

/** The size of a Solution of assembly/ad3/solution.ts. */
export const SOLUTION_BYTES = 32;

export function readSolution(wasm: Wasm, address: Address) {
  const { ints, doubles } = wasm.views();
  return {
    objective: doubles[address >> 3]!,
    bound: doubles[(address >> 3) + 1]!,
    status: STATUSES[ints[(address >> 2) + 4]!]!,
    iterations: ints[(address >> 2) + 5]!,
    nodes: ints[(address >> 2) + 6]!,
    values: ints[(address >> 2) + 7]!,
  };
}
