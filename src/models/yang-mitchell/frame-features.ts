import { type Inventory, partOfSpeechOf } from "../../lexicon/inventory.js";
import type { UnitMatch } from "../../lexicon/unit-matcher.js";
import type { Tree } from "../tree.js";
import { bagsOf, labelsAround } from "./bags.js";
import type { Symbols } from "./symbols.js";

/**
 * The target's features for frame identification, φ(p) in Section 5: its words, its dependents and their
 * labels. We add its head word and the whole sentence.
 */
export function frameFeatures(
  { tokens, units }: UnitMatch,
  tree: Tree,
  inventory: Inventory,
  symbols: Symbols,
): Record<string, number[]> {
  const top = tree.topOf(tokens);
  const { head, tag } = tree.syntax[top]!;
  const words = [tokens, tree.dependents[top]!, head === null ? [] : [head], [...tree.syntax.keys()]];
  return {
    ...bagsOf("target", words, [labelsAround(top, tree)], symbols),
    units: [...units],
    unitFits: units.map((unit) => symbols.of(`${partOfSpeechOf(inventory.units[unit]!)} on ${tag}`)),
  };
}
