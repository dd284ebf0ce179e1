import { cp } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { FramespanError } from "../../errors.js";
import { readLexicon } from "../../host/bundle-files.js";
import { openBundle } from "../../host/open-bundle.js";
import { ENCODER_CRF } from "../../models/encoder-crf/files.js";
import { sha256 } from "../../sha256.js";
import { formatScores, measureOnDev } from "../measure-on-dev.js";
import { newBundle, type Report, type RunOptions } from "../new-bundle.js";
import { pinnedPython } from "../python.js";
import { RunFolder } from "../run-folder.js";
import { sealBundle } from "../seal-bundle.js";
import { withBundle } from "../with-bundle.js";
import { fitDraft } from "./fit-draft.js";
import { type OwnFiles, readOwnData } from "./own-data.js";
import { prepareOwn } from "./prepare-own.js";
import { type RecipeChoices, recipeOf, WEAKNESSES } from "./recipe.js";

export interface FineTuneOptions
  extends Pick<RecipeChoices, "epochs" | "distillation" | "hierarchy">,
    RunOptions,
    OwnFiles {
  /** By default, the bundle that comes with framespan. */
  from?: string | undefined;
}

/** The share of the usual learning rates. At the full ones, a few sentences would undo what FrameNet taught. */
const RATE_SHARE = 0.25;
/** A team has few sentences, and small batches make more steps of them. */
const PIECES_PER_BATCH = 160;

/** Trains a bundle further on corrected Documents. Run again with the same options, it carries on. */
export async function fineTune(options: FineTuneOptions, report: Report): Promise<void> {
  const { out, name } = await newBundle(options);
  const bundle = await openBundle(options.from);
  const { manifest } = bundle;
  if (manifest.system !== ENCODER_CRF) {
    throw new FramespanError(
      "INVALID_OPTION",
      `Expected --from to be an ${ENCODER_CRF} bundle, but it is ${manifest.system}.`,
    );
  }
  const data = await readOwnData(options, await readLexicon(bundle), report);
  const encoder = String(manifest.recipe.encoder);
  const usual = recipeOf({ ...options, encoder, exemplarEpochs: 0, treebankEpochs: options.epochs / 2 });
  const recipe = {
    ...usual,
    piecesPerBatch: PIECES_PER_BATCH,
    encoderRate: RATE_SHARE * usual.encoderRate,
    headRate: RATE_SHARE * usual.headRate,
    parts: usual.parts.map((part) => ({ ...part, start: 0 })),
    gold: sha256(JSON.stringify(data)).slice(0, 12),
    startedFrom: { model: bundle.id, recipe: manifest.recipe },
  };
  const run = await RunFolder.open(resolve(options.workDir ?? `${out}.work`), recipe);
  const python = await pinnedPython(report);
  const { examples, before } = await run.prepared(() =>
    withBundle(bundle.folder, async (parser) => ({
      examples: await prepareOwn(run.path, data, { bundle, parser }, { ...options, report }),
      before: (await measureOnDev(parser, data.dev)).scores,
    })),
  );
  const draft = await fitDraft(python, run.path, options.checkpointSeconds, bundle);

  // A team's dev set is seldom large enough to fit confidences on, so the bundle keeps those that it had.
  const description = {
    ...manifest,
    name,
    sources: [
      ...manifest.sources,
      { name: basename(options.gold), licence: "Its owner's", credit: "Its owner" },
    ],
    recipe: { ...recipe, examples },
    weaknesses: WEAKNESSES,
  };
  await sealBundle(draft, description);
  const { scores } = await withBundle(draft, (parser) => measureOnDev(parser, data.dev));
  await sealBundle(draft, { ...description, scores: { "own dev, before": before, "own dev": scores } });
  await cp(draft, out, { recursive: true });
  report(`On dev, before: ${formatScores(before)}.`);
  report(`On dev, after: ${formatScores(scores)}.`);
  report(`Wrote the bundle to ${out}. ${run.path} is no longer needed.`);
}
