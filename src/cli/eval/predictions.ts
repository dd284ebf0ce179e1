import { lineUp } from "../../annotations/other-parsers/line-up.js";
import {
  predictionFormatOf,
  showsPredictionFormat,
} from "../../annotations/other-parsers/prediction-format.js";
import { readConll09 } from "../../annotations/other-parsers/read-conll09.js";
import { readSemafor } from "../../annotations/other-parsers/read-semafor.js";
import { annotationsIn } from "../../annotations/read-annotations.js";
import type { GoldSentence } from "../../annotations/read-gold.js";
import { FramespanError } from "../../errors.js";
import { type Given, predict } from "../../evaluate/predict.js";
import { isCompactFile, predictionsOf, writePredictions } from "../../evaluate/prediction-files.js";
import type { Predictions } from "../../evaluate/report.js";
import { peek } from "../../files/peek.js";
import { fileSource, readText } from "../../files/read-text.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { withParser } from "../options.js";
import { warn } from "../output.js";
import type { EvalFlags } from "./flags.js";

export function runModel(
  flags: EvalFlags,
  gold: readonly GoldSentence[],
  { inventory }: Lexicon,
): Promise<{ predictions: Predictions; model: string; given: Given }> {
  if (flags.asTyped && isCompactFile(flags.savePredictions ?? "")) throw needsText(flags.savePredictions!);
  return withParser(flags, async (parser) => {
    const { release } = parser.lexicon.inventory;
    if (release !== inventory.release) {
      warn(
        `warning: The model learnt FrameNet ${release}. The frames of ${inventory.release} differ, and its dev set may be training data.`,
      );
    }
    const predictions = await predict(parser, gold, flags.given);
    if (flags.savePredictions !== undefined) await writePredictions(flags.savePredictions, gold, predictions);
    return { predictions, model: parser.model, given: flags.given };
  });
}

export async function readPredictions(
  file: string,
  { encoding, asTyped }: EvalFlags,
  gold: readonly GoldSentence[],
): Promise<{ predictions: Predictions; file: string }> {
  const { opening, chunks } = await peek(readText(fileSource(file), encoding), showsPredictionFormat);
  const format = predictionFormatOf(opening);
  const records = format === "jsonl" ? await annotationsIn(chunks, file) : undefined;
  if (asTyped && records?.some(({ text }) => text === undefined)) throw needsText(file);
  const predictions = records
    ? predictionsOf(records, gold, file)
    : lineUp(await (format === "semafor" ? readSemafor : readConll09)(chunks, file), gold, file);
  const missing = gold.filter(({ id, frames }) => frames.length > 0 && !predictions.has(id)).length;
  if (missing > 0)
    warn(`warning: ${file} lacks ${missing} of the annotated sentences. They count as having no frames.`);
  return { predictions, file };
}

function needsText(file: string): FramespanError {
  return new FramespanError(
    "INVALID_OPTION",
    `--as-typed moves the offsets, so its predictions need their text beside them, and ${file} is a file without it. Use a plain .jsonl file.`,
  );
}
