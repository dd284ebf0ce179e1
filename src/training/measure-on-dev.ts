import type { AnnotatedSentence } from "../corpora/annotation.js";
import type { TreebankSentence } from "../corpora/treebank.js";
import { argumentRecallByKind } from "../evaluate/argument-recall.js";
import { fitCalibration } from "../evaluate/calibration.js";
import { type Given, predict } from "../evaluate/predict.js";
import { type Predictions, type Report, scorePredictions, verdictsOf } from "../evaluate/report.js";
import { scoreSyntax } from "../evaluate/syntax.js";
import type { Parser } from "../host/parser.js";
import type { Calibration } from "../models/calibration.js";

/**
 * Scores an uncalibrated model on dev and fits its calibration, for its manifest. The scores are percentages
 * with exact credit. Calibration changes only confidences, so they hold for the calibrated bundle too.
 */
export async function measureOnDev(
  parser: Parser,
  gold: readonly AnnotatedSentence[],
  trees?: readonly TreebankSentence[],
): Promise<{ scores: Record<string, number>; calibration: Calibration; weaknesses: string[] }> {
  const run = async (given: Given): Promise<Report & { predictions: Predictions }> => {
    const predictions = await predict(parser, gold, given);
    return {
      ...scorePredictions(gold, predictions, parser.lexicon),
      predictions,
    };
  };
  const [text, targets, frames] = [await run("text"), await run("targets"), await run("frames")];
  const syntax = trees && (await scoreSyntax(parser, trees));
  const { ambiguous } = targets.frameAccuracy;
  const recalls = argumentRecallByKind(gold, frames.predictions, parser.lexicon)
    .filter(({ count }) => count > 0)
    .map(({ kind, count, recall }) => `${Math.round(100 * recall)}% of ${kind} (${count})`);
  return {
    weaknesses: [
      ...(ambiguous
        ? [
            `On dev, a word with several frames gets the right one ${Math.round(100 * ambiguous.accuracy)}% of the time.`,
          ]
        : []),
      `On dev with gold frames, it finds exactly ${recalls.join(", ")}.`,
    ],
    scores: {
      targetF1: percent(text.targets.f1),
      fullF1GivenText: percent(text.exact.full.f1),
      frameAccuracyGivenTargets: percent(targets.frameAccuracy.all.accuracy),
      fullF1GivenTargets: percent(targets.exact.full.f1),
      argumentF1GivenFrames: percent(frames.exact.arguments.f1),
      ...(syntax && { upos: percent(syntax.upos), las: percent(syntax.las) }),
    },
    calibration: {
      foundFrames: fitCalibration(verdictsOf(gold, text.predictions).frames),
      givenFrames: fitCalibration(verdictsOf(gold, targets.predictions).frames),
      arguments: fitCalibration(verdictsOf(gold, frames.predictions).arguments),
    },
  };
}

export function percent(fraction: number): number {
  return Math.round(fraction * 1e4) / 100;
}

export function formatScores(scores: Record<string, number>): string {
  return Object.entries(scores)
    .map(([measure, score]) => `${measure} ${score}`)
    .join(", ");
}
