import { rounded } from "../models/calibration.js";
import type { Entity, Mention } from "../parser/document.js";
import type { SentenceTree } from "../parser/sentence-tree.js";
import type { Chain } from "./chain.js";
import type { ResolvedMention } from "./resolver.js";

/** The entities of one Document. A chain gets its place once it has a name or a second mention. */
export class EntityList {
  readonly #places = new Map<Chain, number>();
  /** Weak, so that the lone mention of a chain is forgotten when the resolver forgets the chain. */
  readonly #mentions = new WeakMap<Chain, Mention[]>();

  add(tree: SentenceTree, resolved: readonly ResolvedMention[]): void {
    for (const { mention, chain, confidence } of resolved) {
      const { start, end, text } = tree.spanOf(mention);
      const written = { start, end, text, confidence: rounded(confidence) };
      if (!this.#mentions.get(chain)?.push(written)) this.#mentions.set(chain, [written]);
      if ((chain.name || chain.size > 1) && !this.#places.has(chain))
        this.#places.set(chain, this.#places.size);
    }
  }

  placeOf(chain: Chain): number | null {
    return this.#places.get(chain) ?? null;
  }

  finish(): Entity[] {
    return Array.from(this.#places.keys(), (chain) => ({
      name: chain.members.length > 0 ? chain.members.map(({ label }) => label).join(" and ") : chain.label,
      type: chain.type,
      mentions: this.#mentions.get(chain)!,
    }));
  }
}
