import type { Inventory } from "./inventory.js";

/** The `release` of an inventory whose frames are PropBank's rolesets. */
export const PROPBANK = "PropBank";

/** The frame of a predicate that training did not see. PropBank gives the sense XX to those that it lacks. */
export const UNKNOWN_ROLESET = "unknown.XX";

export function isPropBank({ release }: Inventory): boolean {
  return release === PROPBANK;
}
