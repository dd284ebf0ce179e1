import type { Frame, FramedRole, FrameRelation, Inventory } from "./inventory.js";

/** The types of frame relation, as FrameNet spells them. */
export const RELATION_TYPES: readonly string[] = [
  "Inheritance",
  "Using",
  "Subframe",
  "Perspective_on",
  "Precedes",
  "Causative_of",
  "Inchoative_of",
  "Metaphor",
  "See_also",
  "ReFraming_Mapping",
];

const INHERITANCE = ["Inheritance"];

/** The end of a relation that a step leads to. */
export type Side = "parent" | "child";

/** What the graph needs of a `Lexicon`. */
interface FrameLookup {
  inventory: Inventory;
  frame(name: string): Frame | undefined;
  framedRole(frame: string, name: string): FramedRole | undefined;
}

/** The frames as a graph. Unless other types of relation are named, a walk follows inheritance. */
export class Relations {
  /** Every relation whose two frames are both in the lexicon. */
  readonly all: readonly FrameRelation[];
  readonly #byFrame = new Map<string, FrameRelation[]>();

  constructor(private readonly lexicon: FrameLookup) {
    const { frames, relations } = lexicon.inventory;
    this.all = relations.filter(({ parent, child }) => lexicon.frame(parent) && lexicon.frame(child));
    for (const { name } of frames) this.#byFrame.set(name, []);
    for (const relation of this.all) {
      for (const name of new Set([relation.parent, relation.child])) this.#byFrame.get(name)!.push(relation);
    }
  }

  /** The relations in which a frame is the parent or the child. */
  of(frame: string, types = RELATION_TYPES): FrameRelation[] {
    return (this.#byFrame.get(frame) ?? []).filter(({ type }) => types.includes(type));
  }

  /** A frame's parents or children, each once. */
  nextTo(frame: string, side: Side, types: readonly string[] = INHERITANCE): Frame[] {
    const names = new Set(this.#towards(frame, side, types).map((relation) => relation[side]));
    return Array.from(names, (name) => this.lexicon.frame(name)!);
  }

  ancestorsOf(frame: string, types: readonly string[] = INHERITANCE): Frame[] {
    return this.#walk(frame, "parent", types);
  }

  descendantsOf(frame: string, types: readonly string[] = INHERITANCE): Frame[] {
    return this.#walk(frame, "child", types);
  }

  /** The roles that correspond across a relation. A pair that names a role which its frame lacks is left out. */
  mappingsOf(relation: FrameRelation): Record<Side, FramedRole>[] {
    return relation.roles.flatMap(([above, below]) => {
      const parent = this.lexicon.framedRole(relation.parent, above);
      const child = this.lexicon.framedRole(relation.child, below);
      return parent && child ? [{ parent, child }] : [];
    });
  }

  /** The roles that a role maps to in its frame's parents or children, each once. */
  rolesNextTo(role: FramedRole, side: Side, types: readonly string[] = INHERITANCE): FramedRole[] {
    const found = new Map<string, FramedRole>();
    for (const relation of this.#towards(role.frame.name, side, types)) {
      for (const [above, below] of relation.roles) {
        const [own, name] = side === "parent" ? [below, above] : [above, below];
        const other = own === role.name && this.lexicon.framedRole(relation[side], name);
        if (other) found.set(`${relation[side]}.${name}`, other);
      }
    }
    return [...found.values()];
  }

  #towards(frame: string, side: Side, types: readonly string[]): FrameRelation[] {
    return this.of(frame, types).filter(
      ({ parent, child }) => (side === "parent" ? child : parent) === frame,
    );
  }

  /**
   * The frames reachable from `start`, nearest first. Each is visited once, since some relations, such as
   * `Precedes`, have cycles.
   */
  #walk(start: string, side: Side, types: readonly string[]): Frame[] {
    const reached = new Set([start]);
    for (const name of reached) {
      for (const relation of this.#towards(name, side, types)) reached.add(relation[side]);
    }
    return [...reached].slice(1).map((name) => this.lexicon.frame(name)!);
  }
}
