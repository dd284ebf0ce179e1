import { copyFile, cp } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Release, withRelease } from "../../corpora/framenet/release.js";
import { readSplit } from "../../corpora/framenet/splits.js";
import { readTreebank } from "../../corpora/treebank.js";
import { FramespanError } from "../../errors.js";
import { pathIn, readerOf, readLexicon } from "../../host/bundle-files.js";
import { openBundle } from "../../host/open-bundle.js";
import { type Bundle, readJson } from "../../models/bundle.js";
import { UNCALIBRATED } from "../../models/calibration.js";
import { ENCODER_CRF, FILES } from "../../models/encoder-crf/files.js";
import type { SyntaxLabels } from "../../models/encoder-crf/syntax-labels.js";
import { sha256 } from "../../sha256.js";
import { formatScores, measureOnDev } from "../measure-on-dev.js";
import { newBundle, type Report, type RunOptions } from "../new-bundle.js";
import { pinnedPython, runTrainer } from "../python.js";
import { RunFolder } from "../run-folder.js";
import { sealBundle } from "../seal-bundle.js";
import { licenceOf, sourcesOf, withInherited } from "../sources.js";
import { withBundle } from "../with-bundle.js";
import { fitDraft } from "./fit-draft.js";
import { prepare } from "./prepare.js";
import { DECODING, DEFAULT_CHOICES, type RecipeChoices, recipeOf, SETTINGS, WEAKNESSES } from "./recipe.js";

export interface TrainOptions extends Omit<RecipeChoices, "encoder">, RunOptions {
  framenet: string;
  treebank: string;
  encoder?: string | undefined;
  /** A bundle to train further, in place of a pretrained encoder. */
  from?: string | undefined;
}

/** Trains a bundle. Run again with the same options, it carries on from its last checkpoint. */
export async function train(options: TrainOptions, report: Report): Promise<void> {
  const { out, name } = await newBundle(options);
  const start = options.from === undefined ? undefined : await openBundle(options.from);
  const trees = await readTreebank(options.treebank, "dev");
  await withRelease(options.framenet, async (release) => {
    if (start) await checkStart(start, release);
    const encoder = String(start?.manifest.recipe.encoder ?? options.encoder ?? DEFAULT_CHOICES.encoder);
    const recipe = {
      ...recipeOf({ ...options, encoder }),
      release: release.version,
      treebank: sha256(JSON.stringify(await readTreebank(options.treebank, "train"))).slice(0, 12),
      startedFrom: start && { model: start.id, recipe: start.manifest.recipe },
    };
    const run = await RunFolder.open(resolve(options.workDir ?? `${out}.work`), recipe);
    const python = await pinnedPython(report);
    const examples = await run.prepared(async () => {
      if (start) await copyFile(pathIn(start, FILES.vocabulary), join(run.path, FILES.vocabulary));
      else await runTrainer(python, ["vocabulary", run.path]);
      report(`Preparing examples from FrameNet ${release.version} in ${run.path}.`);
      const knownLabels = start && (await readJson<SyntaxLabels>(readerOf(start), FILES.syntaxLabels));
      return prepare(release, run.path, { ...options, knownLabels });
    });
    const draft = await fitDraft(python, run.path, options.checkpointSeconds, start);
    const description = {
      name,
      system: ENCODER_CRF,
      decoding: DECODING,
      settings: SETTINGS,
      licence: licenceOf(release.version),
      sources: withInherited(sourcesOf(release.version, encoder), start?.manifest.sources),
      recipe: { ...recipe, examples },
    };
    await sealBundle(draft, { ...description, calibration: UNCALIBRATED, scores: {}, weaknesses: [] });
    report("Measuring and calibrating on dev.");
    const gold = await readSplit(release, "dev");
    const {
      scores: dev,
      calibration,
      weaknesses,
    } = await withBundle(draft, (parser) => measureOnDev(parser, gold, trees));
    await sealBundle(draft, {
      ...description,
      calibration,
      scores: { dev },
      weaknesses: [...weaknesses, ...WEAKNESSES],
    });
    await cp(draft, out, { recursive: true });
    report(`On dev: ${formatScores(dev)}.`);
    report(`Wrote the bundle to ${out}. ${run.path} is no longer needed.`);
  });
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
