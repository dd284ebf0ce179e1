import type { Frame, Inventory } from "../../src/lexicon/inventory.js";
import { hashOf, joined } from "../../src/models/semafor/feature-hash.js";
import type { StoredWeights } from "../../src/models/semafor/linear-model.js";
import type { TokenSyntax } from "../../src/text/syntax.js";

/** Reads `word/lemma/TAG/head/relation`, with heads from 0 and none for the root. */
export function parsed(marked: string): { tokens: string[]; syntax: TokenSyntax[] } {
  const rows = marked
    .trim()
    .split(/\s+/)
    .map((token) => token.split("/"));
  return {
    tokens: rows.map(([word]) => word),
    syntax: rows.map(([, lemma, tag, head, relation]) => ({
      lemma,
      tag,
      head: head ? Number(head) : null,
      relation,
    })),
  };
}

export const SENTENCE = parsed(`
  Mia/Mia/PROPN/1/nsubj bought/buy/VERB//root it/it/PRON/1/obj
  at/at/ADP/5/case the/the/DET/5/det fair/fair/NOUN/1/obl ././PUNCT/1/punct`);

const frame = (name: string, ...roles: string[]): Frame => ({
  name,
  roles: roles.map((role) => ({ name: role, coreType: "Core", semanticTypes: [] })),
  semanticTypes: [],
  requires: [],
  excludes: [],
});

export const INVENTORY: Inventory = {
  release: "1.7",
  frames: [
    frame("Buy", "Buyer", "Goods", "Place"),
    frame("Get", "Recipient", "Theme"),
    frame("Trade", "Customer"),
    frame("Event", "Actor"),
    frame("Pay", "Payer"),
  ],
  relations: [
    {
      type: "Inheritance",
      parent: "Get",
      child: "Buy",
      roles: [
        ["Recipient", "Buyer"],
        ["Theme", "Goods"],
      ],
    },
    { type: "Subframe", parent: "Trade", child: "Buy", roles: [["Customer", "Buyer"]] },
    { type: "Inheritance", parent: "Event", child: "Get", roles: [["Actor", "Recipient"]] },
    { type: "Using", parent: "Pay", child: "Buy", roles: [["Payer", "Buyer"]] },
  ],
  units: [],
  wordForms: [],
};

export const feature = (template: number, ...values: (string | number)[]) =>
  values.reduce<number>(
    (hash, value) => joined(hash, typeof value === "string" ? hashOf(value) : value),
    template,
  );

/** Each number, with its place among the words. */
export function cellsOf(weights: StoredWeights) {
  const values = new Float32Array(weights.buffer);
  const conjuncts = new Uint16Array(weights.buffer);
  const cells = [];
  for (let at = 0; at < weights.length; at += 2 + Math.ceil(1.5 * weights[at + 1])) {
    const count = weights[at + 1];
    for (let i = 0; i < count; i++) {
      const place = at + 2 + i;
      cells.push({
        feature: weights[at],
        conjunct: conjuncts[2 * (at + 2 + count) + i],
        value: values[place],
        place,
      });
    }
  }
  return cells;
}

export const byCell = (weights: StoredWeights) =>
  new Map(cellsOf(weights).map(({ feature, conjunct, value }) => [`${feature} ${conjunct}`, value]));
