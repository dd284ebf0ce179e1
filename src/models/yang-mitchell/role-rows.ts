import type { Inventory } from "../../lexicon/inventory.js";
import { isPropBank } from "../../lexicon/propbank.js";

/** Where a network's table has the vector of each role. */
export interface RoleRows {
  /** For each frame, the rows of its roles. */
  ofFrames: number[][];
  /** For each row, the number of its role's name. */
  names: number[];
}

/**
 * Gives each role a row. In FrameNet each frame has rows of its own, while in PropBank all predicates share
 * the same (Section 4.1).
 */
export function roleRowsOf(inventory: Inventory): RoleRows {
  if (isPropBank(inventory)) {
    const rows = [...inventory.frames[0]!.roles.keys()];
    return { ofFrames: inventory.frames.map(() => rows), names: rows };
  }
  const numbers = new Map<string, number>();
  const names: number[] = [];
  const ofFrames = inventory.frames.map(({ roles }) =>
    roles.map(({ name }) => {
      if (!numbers.has(name)) numbers.set(name, numbers.size);
      return names.push(numbers.get(name)!) - 1;
    }),
  );
  return { ofFrames, names };
}
