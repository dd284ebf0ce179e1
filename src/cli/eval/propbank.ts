import type { AnnotatedSentence } from "../../corpora/annotation.js";
import { readPropBank, type TokenisedSentence } from "../../corpora/propbank/splits.js";
import { FramespanError } from "../../errors.js";
import { pairedBootstrap } from "../../evaluate/bootstrap.js";
import { calibrationError } from "../../evaluate/calibration.js";
import { formatPredicateReport, formatPropositionReport } from "../../evaluate/format-report.js";
import { scorePredicates } from "../../evaluate/predicates.js";
import { predict } from "../../evaluate/predict.js";
import { writePredictions } from "../../evaluate/prediction-files.js";
import type { Predictions } from "../../evaluate/report.js";
import { pointsOfPropositions, scoresOfPropositions } from "../../evaluate/srl-eval.js";
import { openBundle } from "../../host/open-bundle.js";
import { isPropBank } from "../../lexicon/propbank.js";
import { ROLESETS_FILE } from "../../models/manifest.js";
import { withParser } from "../options.js";
import type { EvalFlags } from "./flags.js";
import { readPredictions } from "./predictions.js";
import { print } from "./print.js";

/**
 * Scores a model's `predicates` from the tokens alone. For a file of predictions, or a model whose frames are
 * rolesets, it scores the arguments of gold predicates, as CoNLL-2005 does.
 */
export async function evaluatePropBank(folder: string, flags: EvalFlags): Promise<void> {
  const gold = await readPropBank(folder, flags.split, flags.encoding);
  if (flags.predictions === undefined && ROLESETS_FILE in (await openBundle(flags.model)).manifest.files)
    return evaluatePredicates(gold, folder, flags);
  const other = flags.against === undefined ? undefined : await readPredictions(flags.against, flags, gold);
  const { predictions, ...run } = await (flags.predictions === undefined
    ? runModel(flags, gold)
    : readPredictions(flags.predictions, flags, gold));
  const scores = scoresOfPropositions(gold, predictions);
  const comparison =
    other &&
    pairedBootstrap(pointsOfPropositions(gold, predictions), pointsOfPropositions(gold, other.predictions));
  await print(
    flags,
    { gold: `${folder} ${flags.split}`, ...run, ...(other && { against: other.file }) },
    { arguments: scores, comparison },
    formatPropositionReport(scores, comparison),
  );
}

async function evaluatePredicates(
  gold: readonly TokenisedSentence[],
  folder: string,
  flags: EvalFlags,
): Promise<void> {
  if (flags.against !== undefined || flags.savePredictions !== undefined) {
    throw new FramespanError(
      "INVALID_OPTION",
      "With --propbank, --against and --save-predictions need a --model whose frames are PropBank's rolesets.",
    );
  }
  if (!gold.some(({ tags }) => tags.some((tag) => tag.startsWith("VB"))))
    throw new FramespanError(
      "INVALID_INPUT",
      `Expected Penn Treebank tags in the second column of ${folder}.`,
    );
  await withParser(flags, async (parser) => {
    const report = await scorePredicates(parser, gold);
    const { verbs, nouns, verdicts } = report;
    const errors = {
      predicates: calibrationError(verdicts.predicates),
      arguments: calibrationError(verdicts.arguments),
    };
    const about = { gold: `${folder} ${flags.split}`, model: parser.model };
    await print(flags, about, { verbs, nouns, calibrationError: errors }, formatPredicateReport(report));
  });
}

function runModel(
  flags: EvalFlags,
  gold: readonly AnnotatedSentence[],
): Promise<{ predictions: Predictions; model: string }> {
  return withParser(flags, async (parser) => {
    if (!isPropBank(parser.lexicon.inventory)) {
      throw new FramespanError(
        "INVALID_OPTION",
        `--propbank needs a --model that learnt PropBank, but ${parser.model} learnt FrameNet.`,
      );
    }
    const predictions = await predict(parser, gold, "targets");
    if (flags.savePredictions !== undefined) await writePredictions(flags.savePredictions, gold, predictions);
    return { predictions, model: parser.model };
  });
}
