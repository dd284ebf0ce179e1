import type { AnnotatedSentence } from "../corpora/annotation.js";
import type { TreebankSentence } from "../corpora/treebank.js";
import { fitCalibration } from "../evaluate/calibration.js";
import { type Given, predict } from "../evaluate/predict.js";
import { type Report, scorePredictions, verdictsOf } from "../evaluate/report.js";
import { scoreSyntax } from "../evaluate/syntax.js";
import type { Calibration } from "../models/calibration.js";
import type { Parser } from "../parser/parser.js";

/**
 * Measures an uncalibrated model on dev, for its manifest. The scores are percentages with exact credit.
 * The calibration changes confidences only, so they hold with it too.
 */
export async function measureOnDev(
  parser: Parser,
  gold: readonly AnnotatedSentence[],
  trees: readonly TreebankSentence[],
): Promise<{ scores: Record<string, number>; calibration: Calibration }> {
  const run = async (given: Given): Promise<Report & { verdicts: ReturnType<typeof verdictsOf> }> => {
    const predictions = await predict(parser, gold, given);
    return {
      ...scorePredictions(gold, predictions, parser.lexicon),
      verdicts: verdictsOf(gold, predictions),
    };
  };
  const percent = (value: number): number => Math.round(value * 1e4) / 100;
  const [text, targets, frames] = [await run("text"), await run("targets"), await run("frames")];
  const syntax = await scoreSyntax(parser, trees);
  return {
    scores: {
      targetF1: percent(text.targets.f1),
      fullF1GivenText: percent(text.exact.full.f1),
      frameAccuracyGivenTargets: percent(targets.frameAccuracy.all.accuracy),
      fullF1GivenTargets: percent(targets.exact.full.f1),
      argumentF1GivenFrames: percent(frames.exact.arguments.f1),
      upos: percent(syntax.upos),
      las: percent(syntax.las),
    },
    calibration: {
      foundFrames: fitCalibration(text.verdicts.frames),
      givenFrames: fitCalibration(targets.verdicts.frames),
      arguments: fitCalibration(frames.verdicts.arguments),
    },
  };
}
