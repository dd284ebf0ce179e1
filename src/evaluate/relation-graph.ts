import type { Inventory } from "../lexicon/inventory.js";

/** How a node is reached in a breadth-first search: in how many steps, and by how many links at the last. */
export interface Reach {
  distance: number;
  paths: number;
}

/** The longest path between two frames or roles that the SemEval-2007 scorer looks for. */
const MAX_DISTANCE = 9;

/** Frames and roles (as `Frame.Role`), linked both ways by every relation but `See_also`. */
export class RelationGraph {
  readonly #links = new Map<string, string[]>();
  readonly #searches = new Map<string, Map<string, Reach>>();

  constructor(inventory: Inventory) {
    for (const { type, parent, child, roles } of inventory.relations) {
      if (type === "See_also") continue;
      this.#link(parent, child);
      for (const [above, below] of roles) this.#link(`${parent}.${above}`, `${child}.${below}`);
    }
  }

  reach(from: string, to: string): Reach | undefined {
    if (from === to) return { distance: 0, paths: 1 };
    const search = this.#searches.get(from) ?? this.#search(from);
    this.#searches.set(from, search);
    return search.get(to);
  }

  #link(first: string, second: string): void {
    this.#links.set(first, [...(this.#links.get(first) ?? []), second]);
    this.#links.set(second, [...(this.#links.get(second) ?? []), first]);
  }

  #search(from: string): Map<string, Reach> {
    const reached = new Map<string, Reach>([[from, { distance: 0, paths: 1 }]]);
    for (const [node, { distance }] of reached) {
      if (distance === MAX_DISTANCE) break;
      for (const neighbour of this.#links.get(node) ?? []) {
        const reach = reached.get(neighbour) ?? { distance: distance + 1, paths: 0 };
        if (reach.distance === distance + 1) reach.paths++;
        reached.set(neighbour, reach);
      }
    }
    return reached;
  }
}
