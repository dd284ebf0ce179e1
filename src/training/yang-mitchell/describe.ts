import type { Inventory } from "../../lexicon/inventory.js";
import { isPropBank } from "../../lexicon/propbank.js";
import type { Bundle } from "../../models/bundle.js";
import type { Manifest } from "../../models/manifest.js";
import { YANG_MITCHELL } from "../../models/yang-mitchell/files.js";
import { licenceOf, sourcesOf } from "../sources.js";
import { BEST_PATHS, type RecipeChoices, recipesOf } from "./recipe.js";
import type { RowDesign } from "./rows.js";

const PROPBANK_SOURCE = {
  name: "PropBank, in CoNLL-2005 columns",
  licence: "CC-BY-SA-4.0 for the English Web Treebank; CoNLL-2005's text is licensed by the LDC",
  credit: "The PropBank project",
};

/** What a row's manifest says before the row is measured. */
export function describe(
  { relational, decoding }: RowDesign,
  choices: RecipeChoices,
  inventory: Inventory,
  lender: Bundle,
): Pick<Manifest, "system" | "lenders" | "decoding" | "settings" | "licence" | "sources" | "recipe"> {
  const [frameNet, treebank, encoder] = sourcesOf(inventory.release, choices.encoder);
  const recipes = recipesOf(choices);
  const propBank = isPropBank(inventory);
  return {
    system: YANG_MITCHELL,
    lenders: { syntax: lender.id, ...(!propBank && { targets: lender.id }) },
    decoding,
    settings: {
      labeller: relational ? "relational" : "sequence",
      bestPaths: BEST_PATHS,
      spanShapes: choices.spanShapes,
    },
    licence: propBank ? "that of its training data" : licenceOf(inventory.release),
    sources: [propBank ? PROPBANK_SOURCE : frameNet!, treebank!, encoder!],
    recipe: {
      release: inventory.release,
      sequence: recipes.sequence,
      frames: recipes.frames,
      ...(relational && { relational: recipes[relational], wrongFrames: choices.wrongFrames }),
    },
  };
}
