import { FramespanError } from "../errors.js";
import type { Frame, FramedRole, Inventory, LexicalUnit, Role } from "./inventory.js";
import { Relations } from "./relations.js";
import { type Roleset, UNKNOWN_SENSE } from "./rolesets.js";

/** An inventory with look-up by name. */
export class Lexicon {
  readonly #entries = new Map<string, { index: number; units: LexicalUnit[] }>();
  #relations: Relations | undefined;

  #rolesetsById: Map<string, Roleset> | undefined;

  /** @param rolesets Empty for a bundle without predicates. */
  constructor(
    readonly inventory: Inventory,
    readonly rolesets: readonly Roleset[] = [],
  ) {
    for (const [index, { name }] of inventory.frames.entries()) this.#entries.set(name, { index, units: [] });
    for (const unit of inventory.units) this.#entries.get(unit.frame)?.units.push(unit);
  }

  get relations(): Relations {
    this.#relations ??= new Relations(this);
    return this.#relations;
  }

  /** The frame's place in the inventory, which is also its number in a network. */
  frameIndex(name: string): number | undefined {
    return this.#entries.get(name)?.index;
  }

  frame(name: string): Frame | undefined {
    return this.inventory.frames[this.frameIndex(name) ?? -1];
  }

  /**
   * Looks up a frame whose name a user gave. An unknown name throws, with a suggestion if only case or spaces
   * differ.
   */
  expectFrame(name: string): Frame {
    const frame = this.frame(name);
    if (frame) return frame;
    const { frames, release } = this.inventory;
    const plain = name.toLowerCase().replaceAll(" ", "_");
    const meant = frames.find((other) => other.name.toLowerCase() === plain);
    throw new FramespanError(
      "UNKNOWN_FRAME",
      `FrameNet ${release} has no frame named "${name}".${meant ? ` Did you mean "${meant.name}"?` : ""}`,
    );
  }

  role(frame: string, name: string): Role | undefined {
    return this.frame(frame)?.roles.find((role) => role.name === name);
  }

  framedRole(frame: string, name: string): FramedRole | undefined {
    const role = this.role(frame, name);
    return role && { ...role, frame: this.frame(frame)! };
  }

  /** The roleset of an id such as `buy.01`. For `<lemma>.XX` it is the one that unknown verbs share. */
  roleset(id: string): Roleset | undefined {
    this.#rolesetsById ??= new Map(this.rolesets.map((roleset) => [roleset.id, roleset]));
    if (!id.endsWith(`.${UNKNOWN_SENSE}`))
      return id === UNKNOWN_SENSE ? undefined : this.#rolesetsById.get(id);
    return this.rolesets[0] && { ...this.rolesets[0], id };
  }

  unitsOf(frame: string): readonly LexicalUnit[] {
    return this.#entries.get(frame)?.units ?? [];
  }

  unit(frame: string, name: string | null | undefined): LexicalUnit | undefined {
    return this.unitsOf(frame).find((unit) => unit.name === name);
  }
}
