import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readInventory } from "../../corpora/framenet/read-inventory.js";
import { withRelease } from "../../corpora/framenet/release.js";
import { fitCalibration } from "../../evaluate/calibration.js";
import { verdictsOf } from "../../evaluate/report.js";
import { Lexicon } from "../../lexicon/lexicon.js";
import { UNCALIBRATED } from "../../models/calibration.js";
import { INVENTORY_FILE } from "../../models/manifest.js";
import { FILES, SEMAFOR } from "../../models/semafor/files.js";
import { Labeller } from "../../models/semafor/labeller.js";
import { countWeights } from "../../models/semafor/linear-model.js";
import { percent } from "../measure-on-dev.js";
import { type BundleOptions, newBundle, type Report } from "../new-bundle.js";
import { sealBundle } from "../seal-bundle.js";
import { frameNetSource, licenceOf } from "../sources.js";
import { readCorpus, unitCountsOf } from "./corpus.js";
import type { Fit } from "./fit.js";
import { learn } from "./learn.js";
import { type LenderOptions, openLenders } from "./lenders.js";
import { DECODING, NO_FRAME_MODEL, OPTIMISER, type RecipeChoices, WEAKNESSES } from "./recipe.js";

export interface SemaforOptions extends BundleOptions, RecipeChoices, LenderOptions {
  framenet: string;
}

export async function train(options: SemaforOptions, report: Report): Promise<void> {
  const { out, name } = await newBundle(options);
  const { inventory, lenders, corpus } = await withRelease(options.framenet, async (release) => {
    const { inventory } = await readInventory(release);
    const lenders = await openLenders(options, out, inventory);
    await mkdir(out, { recursive: true });
    report(`Reading FrameNet ${release.version}.`);
    return { inventory, lenders, corpus: await readCorpus(release, options.exemplars !== "none", report) };
  });
  const { joining, model, guide, dev } = await learn(
    corpus,
    new Lexicon(inventory),
    options,
    lenders.guide,
    report,
  );

  await writeFile(join(out, INVENTORY_FILE), JSON.stringify(inventory));
  await writeFile(join(out, FILES.weights), model.weights);
  if (guide) await writeFile(join(out, FILES.guideWeights), guide.weights);
  if (!lenders.frames)
    await writeFile(join(out, FILES.unitCounts), JSON.stringify(unitCountsOf(corpus.fullText, inventory)));

  const predictions = dev.predict(await Labeller.load(model.weights, inventory, joining), true);
  const chosen = ({ weights, f1, ...rest }: Fit): object => ({ ...rest, weights: countWeights(weights) });
  const { exemplars, features, hierarchy, l2, epochs, seed } = options;
  await sealBundle(out, {
    name,
    system: SEMAFOR,
    lenders: Object.fromEntries(Object.entries(lenders).map(([stage, { sealedId }]) => [stage, sealedId])),
    decoding: { ...DECODING, targetThreshold: lenders.targets.manifest.decoding.targetThreshold },
    calibration: {
      ...(lenders.frames?.manifest.calibration ?? UNCALIBRATED),
      arguments: fitCalibration(verdictsOf(dev.sentences, predictions).arguments),
    },
    settings: { ...joining },
    licence: licenceOf(inventory.release),
    sources: [frameNetSource(inventory.release)],
    recipe: {
      release: inventory.release,
      ...{ exemplars, features, hierarchy, l2, epochs, seed, ...OPTIMISER },
      chosen: chosen(model),
      chosenForGuide: guide && chosen(guide),
    },
    scores: { dev: { argumentF1GivenFrames: percent(model.f1) } },
    weaknesses: [
      `On dev, ${percent(dev.candidateRecall)}% of the arguments are among the spans that it takes from the tree. It cannot find the rest.`,
      ...WEAKNESSES,
      ...(lenders.frames ? [] : [NO_FRAME_MODEL]),
    ],
  });
  report(
    `Wrote the bundle to ${out}: λ ${model.l2}, epoch ${model.epochs}, argument F1 on dev ${percent(model.f1)}.`,
  );
}
