import { fitCalibration } from "../../evaluate/calibration.js";
import { predict } from "../../evaluate/predict.js";
import { scorePredictions, verdictsOf } from "../../evaluate/report.js";
import { scoresOfPropositions } from "../../evaluate/srl-eval.js";
import type { Parser } from "../../host/parser.js";
import { isPropBank } from "../../lexicon/propbank.js";
import type { CalibrationLine } from "../../models/calibration.js";
import { percent } from "../measure-on-dev.js";
import type { Sentence } from "./corpus.js";

/**
 * Scores and calibrates a row's arguments on dev, given gold frames, with its corpus's own scorer. The rows
 * differ only in how they label arguments.
 */
export async function measureArguments(
  parser: Parser,
  gold: readonly Sentence[],
): Promise<{ scores: Record<string, number>; line: CalibrationLine }> {
  const predictions = await predict(parser, gold, "frames");
  return {
    scores: isPropBank(parser.lexicon.inventory)
      ? { srlEvalF1: percent(scoresOfPropositions(gold, predictions).f1) }
      : {
          argumentF1GivenFrames: percent(
            scorePredictions(gold, predictions, parser.lexicon).exact.arguments.f1,
          ),
        },
    line: fitCalibration(verdictsOf(gold, predictions).arguments),
  };
}
