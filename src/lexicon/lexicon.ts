import type { Frame, Inventory, LexicalUnit, Role } from "./inventory.js";

/** An inventory with look-up by name. */
export class Lexicon {
  readonly #entries = new Map<string, { index: number; units: LexicalUnit[]; parents: Frame[] }>();

  constructor(readonly inventory: Inventory) {
    for (const [index, { name }] of inventory.frames.entries())
      this.#entries.set(name, { index, units: [], parents: [] });
    for (const unit of inventory.units) this.#entries.get(unit.frame)?.units.push(unit);
    for (const { type, parent, child } of inventory.relations) {
      const frame = this.frame(parent);
      if (frame && type === "Inheritance") this.#entries.get(child)?.parents.push(frame);
    }
  }

  /** The frame's place in the inventory, which is also its number in a network. */
  frameIndex(name: string): number | undefined {
    return this.#entries.get(name)?.index;
  }

  frame(name: string): Frame | undefined {
    return this.inventory.frames[this.frameIndex(name) ?? -1];
  }

  role(frame: string, name: string): Role | undefined {
    return this.frame(frame)?.roles.find((role) => role.name === name);
  }

  unitsOf(frame: string): readonly LexicalUnit[] {
    return this.#entries.get(frame)?.units ?? [];
  }

  /** The frames that a frame inherits from directly. */
  parentsOf(frame: string): Frame[] {
    return this.#entries.get(frame)?.parents ?? [];
  }
}
