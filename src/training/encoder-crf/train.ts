import { existsSync } from "node:fs";
import { copyFile, cp, rename } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Release, withRelease } from "../../corpora/framenet/release.js";
import { readSplit } from "../../corpora/framenet/splits.js";
import { readTreebank } from "../../corpora/treebank.js";
import { FramespanError } from "../../errors.js";
import { pathIn, readLexicon } from "../../host/bundle-files.js";
import { openBundle } from "../../host/open-bundle.js";
import type { Bundle } from "../../models/bundle.js";
import { UNCALIBRATED } from "../../models/calibration.js";
import { ENCODER_CRF, FILES } from "../../models/encoder-crf/files.js";
import { formatScores, measureOnDev } from "../measure-on-dev.js";
import { newBundle, type Report, type RunOptions } from "../new-bundle.js";
import { pinnedPython, runTrainer } from "../python.js";
import { RunFolder } from "../run-folder.js";
import { sealBundle } from "../seal-bundle.js";
import { licenceOf, sourcesOf, withInherited } from "../sources.js";
import { withBundle } from "../with-bundle.js";
import { type CorpusFolders, fingerprintOf } from "./corpora.js";
import { fitDraft } from "./fit-draft.js";
import { fitLinker, readLinkerCorpora } from "./fit-linker.js";
import { measureLayers } from "./measure-layers.js";
import { prepare } from "./prepare.js";
import { DECODING, DEFAULT_CHOICES, type RecipeChoices, recipeOf, SETTINGS, WEAKNESSES } from "./recipe.js";

export interface TrainOptions extends Omit<RecipeChoices, "encoder">, RunOptions, CorpusFolders {
  framenet: string;
  encoder?: string | undefined;
  /** A bundle to train further, in place of a pretrained encoder. */
  from?: string | undefined;
  /** The stage to begin at, where `from` is the bundle of the one before. */
  firstStage?: number | undefined;
}

/**
 * Trains a bundle, in stages that each end in a usable one in the run's folder. Run again with the same options,
 * it carries on from its last checkpoint.
 */
export async function train(options: TrainOptions, report: Report): Promise<void> {
  const { out, name } = await newBundle(options);
  const start = options.from === undefined ? undefined : await openBundle(options.from);
  const encoder = String(start?.manifest.recipe.encoder ?? options.encoder ?? DEFAULT_CHOICES.encoder);
  const plan = recipeOf({ ...options, encoder }, options.firstStage);
  if (plan.firstStage > plan.stages || (plan.firstStage > 1 && !start)) {
    throw new FramespanError(
      "INVALID_OPTION",
      `Expected --first-stage to be one of this run's ${plan.stages} stages, and --from to be the bundle of the stage before it.`,
    );
  }
  await withRelease(options.framenet, async (release) => {
    if (start) await checkStart(start, release);
    const recipe = {
      ...plan,
      release: release.version,
      corpora: await fingerprintOf(options),
      startedFrom: start && { model: start.id, recipe: start.manifest.recipe },
    };
    const run = await RunFolder.open(resolve(options.workDir ?? `${out}.work`), recipe);
    const python = await pinnedPython(report);
    const examples = await run.prepared(async () => {
      if (start) await copyFile(pathIn(start, FILES.vocabulary), join(run.path, FILES.vocabulary));
      else await runTrainer(python, ["vocabulary", run.path]);
      report(`Preparing examples from FrameNet ${release.version} in ${run.path}.`);
      return prepare(release, run.path, { ...options, start });
    });
    const bundleOf = (stage: number): string => join(run.path, `stage-${stage}`);
    for (let stage = plan.firstStage; stage <= plan.stages; stage++) {
      if (existsSync(bundleOf(stage))) continue;
      report(`Stage ${stage} of ${plan.stages}.`);
      const draft = await fitDraft(python, run.path, options.checkpointSeconds, start);
      const description = {
        name,
        system: ENCODER_CRF,
        decoding: DECODING,
        settings: SETTINGS,
        licence: licenceOf(release.version),
        sources: withInherited(sourcesOf(release.version, encoder, options), start?.manifest.sources),
        recipe: { ...recipe, finishedStages: stage, examples },
        calibration: UNCALIBRATED,
        scores: {},
        weaknesses: [],
      };
      await sealBundle(draft, description);
      if (options.gum) {
        report("Fitting the linker.");
        const corpora = await readLinkerCorpora(options.gum, options.litbank);
        await withBundle(draft, (parser) =>
          fitLinker(parser, corpora, { python, run: run.path, bundle: draft }),
        );
        await sealBundle(draft, description);
      }
      report("Measuring and calibrating on dev.");
      const dev = await finishBundle(draft, release, options, start, description);
      await rename(draft, bundleOf(stage));
      report(`On dev: ${formatScores(dev)}.`);
    }
    await cp(bundleOf(plan.stages), out, { recursive: true });
    report(`Wrote the bundle to ${out}. ${run.path} is no longer needed.`);
  });
}

/** Seals a bundle again, with its confidences fitted on dev. Returns its scores there. */
async function finishBundle(
  draft: string,
  release: Release,
  folders: CorpusFolders,
  start: Bundle | undefined,
  description: Parameters<typeof sealBundle>[1],
): Promise<Record<string, number>> {
  const gold = await readSplit(release, "dev");
  const trees = await readTreebank(folders.treebank, "dev");
  const [frames, layers] = await withBundle(
    draft,
    async (parser) =>
      [await measureOnDev(parser, gold, trees), await measureLayers(parser, folders)] as const,
  );
  const scores = { ...frames.scores, ...layers.scores };
  await sealBundle(draft, {
    ...description,
    // A layer that had no corpus in this run keeps the confidences that it came with.
    calibration: { ...start?.manifest.calibration, ...frames.calibration, ...layers.calibration },
    scores: { dev: scores },
    weaknesses: [...frames.weaknesses, ...WEAKNESSES],
  });
  return scores;
}

/** A network's outputs are the frames and roles of one release, and another release has other dev sentences. */
async function checkStart(start: Bundle, release: Release): Promise<void> {
  const { inventory } = await readLexicon(start);
  if (start.manifest.system !== ENCODER_CRF || inventory.release !== release.version) {
    throw new FramespanError(
      "INVALID_OPTION",
      `Expected --from to be an ${ENCODER_CRF} bundle of FrameNet ${release.version}, but it is ${start.manifest.system} of ${inventory.release}.`,
    );
  }
}
