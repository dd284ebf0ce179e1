import { Decoders } from "../../decode/index.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { Bundle } from "../../models/bundle.js";
import { Conjuncts, type Joining } from "../../models/semafor/conjuncts.js";
import { guideJoiningOf } from "../../models/semafor/files.js";
import { exemplarGuide, type Guide } from "../../models/semafor/guides.js";
import { Labeller } from "../../models/semafor/labeller.js";
import type { Report } from "../new-bundle.js";
import type { Corpus } from "./corpus.js";
import { DevSet } from "./dev-set.js";
import { examplesOf } from "./examples.js";
import { type Fit, fit } from "./fit.js";
import { guideOnKnownTrees } from "./lenders.js";
import { BATCH_SIZES, OPTIMISER, type RecipeChoices } from "./recipe.js";

export interface Learnt {
  joining: Joining;
  model: Fit;
  /** The model of the exemplars, where they are used as a guide. */
  guide: Fit | undefined;
  dev: DevSet;
}

/** Fits one row of Table 2. As in Section 3.4, guides are run on the full text alone. */
export async function learn(
  corpus: Corpus,
  lexicon: Lexicon,
  { exemplars: use, features, hierarchy, l2, epochs, seed }: RecipeChoices & { seed: number },
  propbank: Bundle | undefined,
  report: Report,
): Promise<Learnt> {
  const { inventory } = lexicon;
  const settings = { ...OPTIMISER, batchSize: BATCH_SIZES.withExemplars, l2, epochs, seed };
  const decoders = await Decoders.load();
  const joining = { features, hierarchy, augmented: use === "augmented" };
  const unguided = { lexicon, set: features, guides: [] };
  const guides: Guide[] = [];
  const exemplars = await examplesOf(corpus.exemplars, "exemplars", unguided);
  let guide: Fit | undefined;
  if (use === "guide") {
    report(`Fitting the guide to ${exemplars.length} exemplars.`);
    const dev = await DevSet.of(corpus.dev, unguided);
    guide = await fit(
      exemplars.splice(0),
      new Conjuncts(inventory, guideJoiningOf(joining)),
      dev,
      settings,
      report,
    );
    guides.push(
      exemplarGuide(
        await Labeller.load(guide.weights, inventory, guideJoiningOf(joining)),
        lexicon,
        decoders,
      ),
    );
  }
  if (propbank) guides.push(await guideOnKnownTrees(propbank, decoders));

  const fullText = await examplesOf(corpus.fullText, "full text", { ...unguided, guides });
  const dev = await DevSet.of(corpus.dev, { ...unguided, guides });
  if (exemplars.length === 0) settings.batchSize = BATCH_SIZES.fullText;
  report(`Fitting the model to ${fullText.length} targets of full text and ${exemplars.length} exemplars.`);
  const model = await fit(
    [...fullText, ...exemplars],
    new Conjuncts(inventory, joining),
    dev,
    settings,
    report,
  );
  return { joining, model, guide, dev };
}
