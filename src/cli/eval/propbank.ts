import type { AnnotatedSentence } from "../../corpora/annotation.js";
import { readPropBank } from "../../corpora/propbank/splits.js";
import { FramespanError } from "../../errors.js";
import { pairedBootstrap } from "../../evaluate/bootstrap.js";
import { formatPropositionReport } from "../../evaluate/format-report.js";
import { predict } from "../../evaluate/predict.js";
import { writePredictions } from "../../evaluate/prediction-files.js";
import type { Predictions } from "../../evaluate/report.js";
import { pointsOfPropositions, scoresOfPropositions } from "../../evaluate/srl-eval.js";
import { isPropBank } from "../../lexicon/propbank.js";
import { withParser } from "../options.js";
import type { EvalFlags } from "./flags.js";
import { readPredictions } from "./predictions.js";
import { print } from "./print.js";

/** Scores the arguments of gold predicates, as CoNLL-2005 does. */
export async function evaluatePropBank(folder: string, flags: EvalFlags): Promise<void> {
  const gold = await readPropBank(folder, flags.split, flags.encoding);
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
