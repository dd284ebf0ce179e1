import { cp } from "node:fs/promises";
import { join, resolve } from "node:path";
import { withRelease } from "../../corpora/framenet/release.js";
import { FramespanError } from "../../errors.js";
import { share } from "../../evaluate/tally.js";
import { openBundle } from "../../host/open-bundle.js";
import type { Parser } from "../../host/parser.js";
import { isPropBank } from "../../lexicon/propbank.js";
import { UNCALIBRATED } from "../../models/calibration.js";
import { formatScores, measureOnDev, percent } from "../measure-on-dev.js";
import { newBundle, type Report, type RunOptions } from "../new-bundle.js";
import { pinnedPython } from "../python.js";
import { sealBundle } from "../seal-bundle.js";
import { withBundle } from "../with-bundle.js";
import { assemble } from "./assemble.js";
import { type Corpus, frameNetCorpus, propBankCorpus } from "./corpus.js";
import { describe } from "./describe.js";
import { measureArguments } from "./measure-row.js";
import { DEFAULT_CHOICES, type RecipeChoices } from "./recipe.js";
import { JOINT_ALL, PIPELINES, type RowDesign } from "./rows.js";
import { fitFrames, fitRelational, fitSequence } from "./stages.js";

export interface TrainOptions extends RunOptions, Partial<Omit<RecipeChoices, "seed">> {
  framenet?: string | undefined;
  propbank?: string | undefined;
}

/**
 * Trains the paper's four networks. The bundle is its full model, and holds a bundle for each pipeline in a
 * folder of that row's name. Run again with the same options, it carries on from its last checkpoint.
 */
export async function trainYangMitchell(options: TrainOptions, report: Report): Promise<void> {
  const { out, name } = await newBundle(options);
  const corpus = await readCorpus(options);
  const { inventory } = corpus.lexicon;
  const choices = { ...DEFAULT_CHOICES[isPropBank(inventory) ? "propbank" : "framenet"], ...options };
  const folder = resolve(options.workDir ?? `${out}.work`);
  const setup = { ...options, folder, corpus, python: await pinnedPython(report), report };
  const lender = await openBundle();
  await fitSequence(setup, choices);
  const frames = await fitFrames(setup, choices, lender.id);
  const relational = await fitRelational(setup, choices, lender.id, frames.symbols);

  /** Makes a row's bundle, as yet uncalibrated, and gives its description and what `measure` finds. */
  async function draft<Found>(path: string, row: RowDesign, measure: (parser: Parser) => Promise<Found>) {
    await assemble(path, setup, row, { frames: frames.symbols, relational: relational.symbols });
    const description = { name, ...describe(row, choices, inventory, lender), weaknesses: [] };
    await sealBundle(path, { ...description, calibration: UNCALIBRATED, scores: {} });
    return { description, found: await withBundle(path, measure) };
  }

  report("Measuring and calibrating on dev.");
  const { dev } = corpus.parts;
  const whole = join(folder, "bundle");
  const design = isPropBank(inventory) ? PIPELINES["seq-rel"]! : JOINT_ALL;
  const { description, found } = await draft(whole, design, (parser) => measureOnDev(parser, dev));
  const { matched, predicted, gold } = relational.candidates;
  const scores = {
    ...found.scores,
    candidateRecall: percent(share(matched, gold)),
    candidatePrecision: percent(share(matched, predicted)),
  };
  await sealBundle(whole, { ...description, ...found, scores: { dev: scores } });
  report(`On dev: ${formatScores(scores)}.`);
  for (const [row, pipeline] of Object.entries(PIPELINES)) {
    const own = await draft(join(whole, row), pipeline, (parser) => measureArguments(parser, dev));
    await sealBundle(join(whole, row), {
      ...own.description,
      name: `${name}-${row}`,
      calibration: { ...found.calibration, arguments: own.found.line },
      scores: { dev: own.found.scores },
    });
    report(`On dev, ${row}: ${formatScores(own.found.scores)}.`);
  }
  await cp(whole, out, { recursive: true });
  report(`Wrote the bundle to ${out}. ${folder} is no longer needed.`);
}

function readCorpus({ framenet, propbank }: TrainOptions): Promise<Corpus> {
  if (propbank !== undefined) return propBankCorpus(propbank);
  if (framenet !== undefined) return withRelease(framenet, frameNetCorpus);
  throw new FramespanError("INVALID_OPTION", "Give the corpus to learn from, with --framenet or --propbank.");
}
