import type { Inventory } from "../../lexicon/inventory.js";
import { type FeatureSet, LEVELS } from "./feature-sets.js";

/**
 * The conjuncts of one frame, laid out for assembly/linear/target.ts: the number of roles, the number of
 * links, and then each link's conjunct and role. A link whose role is the number of roles applies to them
 * all. Above its 16 bits, a conjunct has the lowest level of feature that is joined with it.
 */
export type Links = Int32Array;

export type Domain = "full text" | "exemplars";

export interface Joining {
  features: FeatureSet;
  /** Section 3.2: each feature is also joined with each parent of the role. */
  hierarchy: boolean;
  /** Section 3.3: each feature has a second copy, which fires in full text alone. */
  augmented: boolean;
}

const PARENT_RELATIONS = ["Inheritance", "Subframe"];
const BARE = "bare";

/**
 * Numbers the conjuncts. A conjunct is what a feature is conjoined with to select a weight: nothing, a role's
 * name, a role of one frame, or a parent role.
 */
export class Conjuncts {
  /**
   * The conjuncts' names, by number. Stored weights use these numbers, so they must depend only on the
   * inventory and the `Joining`.
   */
  readonly names: string[] = [""];
  readonly #links: Record<Domain, Links[]>;

  constructor({ frames, relations }: Inventory, { features, hierarchy, augmented }: Joining) {
    const isPaper = features === "paper";
    const parents = parentRoles(hierarchy ? relations : [], isPaper ? frames : []);
    const levels = isPaper ? LEVELS : { bare: 0, role: 0, frameRole: 0 };
    const joins = frames.map(({ name: frame, roles }) => [
      { name: BARE, role: roles.length, level: levels.bare },
      ...roles.map(({ name }, role) => ({ name: `role=${name}`, role, level: levels.role })),
      ...roles.map(({ name }, role) => ({
        name: `frame role=${frame}.${name}`,
        role,
        level: levels.frameRole,
      })),
      ...roles.flatMap(({ name }, role) =>
        Array.from(parents.get(`${frame}.${name}`) ?? [], (parent) => ({
          name: `parent=${parent}`,
          role,
          level: levels.bare,
        })),
      ),
    ]);
    const copiesOf = (name: string): string[] => (augmented ? [name, `${name} in full text`] : [name]);
    // Those that are looked up together get neighbouring numbers: the common names first, then frame by frame.
    const uses = new Map<string, number>();
    for (const { name } of joins.flat()) uses.set(name, (uses.get(name) ?? 0) + 1);
    const rankOf = (name: string): number => (/^(parent|frame role)=/.test(name) ? 0 : uses.get(name)!);
    for (const name of [...uses.keys()].sort((left, right) => rankOf(right) - rankOf(left)))
      this.names.push(...copiesOf(name));
    if (this.names.length > 2 ** 16)
      throw new RangeError("The inventory has too many roles for a linear model.");

    const numbers = new Map(this.names.map((name, number) => [name, number]));
    const linksWith = (namesOf: (name: string) => string[]): Links[] =>
      joins.map((own, frame) => {
        const pairs = own.flatMap(({ name, role, level }) =>
          namesOf(name).flatMap((copy) => [numbers.get(copy)! | (level << 16), role]),
        );
        return Int32Array.from([frames[frame]!.roles.length, pairs.length / 2, ...pairs]);
      });
    this.#links = { exemplars: linksWith((name) => [name]), "full text": linksWith(copiesOf) };
  }

  linksOf(frame: number, domain: Domain = "full text"): Links {
    return this.#links[domain][frame]!;
  }
}

/**
 * The parents of each role, as `Frame.Role`. In a frame of `ownParents` that has children, a role is also its
 * own parent, so that it shares weights with its children as they do with each other.
 */
function parentRoles(
  relations: Inventory["relations"],
  ownParents: Inventory["frames"],
): Map<string, Set<string>> {
  const parents = new Map<string, Set<string>>();
  const add = (role: string, parent: string) =>
    parents.set(role, (parents.get(role) ?? new Set<string>()).add(parent));
  const kin = relations.filter(({ type }) => PARENT_RELATIONS.includes(type));
  for (const { parent, child, roles } of kin) {
    for (const [above, below] of roles) add(`${child}.${below}`, `${parent}.${above}`);
  }
  const withChildren = new Set(kin.map(({ parent }) => parent));
  for (const { name: frame, roles } of ownParents.filter(({ name }) => withChildren.has(name))) {
    for (const { name } of roles) add(`${frame}.${name}`, `${frame}.${name}`);
  }
  return parents;
}
