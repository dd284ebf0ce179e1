import { writeFile } from "node:fs/promises";
import { Command, Option } from "commander";
import type { AnnotatedSentence } from "../corpora/annotation.js";
import { readInventory } from "../corpora/framenet/read-inventory.js";
import { withRelease } from "../corpora/framenet/release.js";
import { readSplit } from "../corpora/framenet/splits.js";
import { readTreebank } from "../corpora/treebank.js";
import { FramespanError } from "../errors.js";
import { asTyped } from "../evaluate/as-typed.js";
import { formatReport, formatSyntaxReport } from "../evaluate/format-report.js";
import { type Given, predict } from "../evaluate/predict.js";
import { type Predictions, scorePredictions } from "../evaluate/report.js";
import { scoreSyntax } from "../evaluate/syntax.js";
import { readAnnotations } from "../formats/read-annotations.js";
import { Lexicon } from "../lexicon/lexicon.js";
import { openBundle, readLexicon } from "../models/bundle.js";
import { encodingOption, type ParserFlags, withParser, withParserFlags } from "./options.js";
import { warn, write } from "./output.js";

interface Flags extends ParserFlags {
  framenet?: string;
  split: "dev" | "test";
  gold?: string;
  treebank?: string;
  asTyped?: boolean;
  given: Given;
  predictions?: string;
  savePredictions?: string;
  encoding: string;
  json?: boolean;
}

export function evalCommand(): Command {
  const command = new Command("eval")
    .description("score a model, or a file of predictions, against gold annotation")
    .option("--framenet <path>", "a FrameNet 1.5 or 1.7 release, as a folder or a zip")
    .addOption(
      new Option("--split <name>", "which of its standard splits is the gold")
        .choices(["dev", "test"])
        .default("dev"),
    )
    .option("--gold <file>", "gold annotation as JSON Lines, in place of a split")
    .addOption(
      new Option("--given <input>", "what the model is shown")
        .choices(["text", "targets", "frames"])
        .default("text"),
    )
    .option("--predictions <file>", "score these JSON Lines, and run no model")
    .addOption(
      new Option("--save-predictions <file>", "write the model's predictions as JSON Lines").conflicts(
        "predictions",
      ),
    )
    .option("--as-typed", "first undo FrameNet's spacing and quotes, as people type")
    .addOption(
      new Option(
        "--treebank <folder>",
        "score tags, lemmas and trees on a split of this Universal Dependencies treebank",
      ).conflicts(["framenet", "gold", "given", "predictions", "savePredictions", "asTyped"]),
    )
    .addOption(encodingOption())
    .option("--json", "write the scores as JSON");
  return withParserFlags(command).action((flags: Flags) =>
    flags.treebank === undefined ? evaluateFrames(flags) : evaluateSyntax(flags.treebank, flags),
  );
}

function print({ json }: Flags, about: Record<string, string>, report: object, table: string): Promise<void> {
  const heading = Object.entries(about).map(([key, value]) => `${key}: ${value}`);
  return write(
    json ? `${JSON.stringify({ ...about, ...report }, null, 2)}\n` : `${heading.join(", ")}\n\n${table}`,
  );
}

async function evaluateSyntax(treebank: string, flags: Flags): Promise<void> {
  const gold = await readTreebank(treebank, flags.split);
  await withParser(flags, async (parser) => {
    const report = await scoreSyntax(parser, gold);
    await print(
      flags,
      { gold: `${treebank} ${flags.split}`, model: parser.model },
      report,
      formatSyntaxReport(report),
    );
  });
}

async function evaluateFrames(flags: Flags): Promise<void> {
  const { gold: original, lexicon } = await readGold(flags);
  const gold = flags.asTyped ? original.map(asTyped) : original;
  if (!gold.some(({ frames }) => frames.length > 0)) {
    throw new FramespanError("INVALID_INPUT", "The gold data has no annotated sentence.");
  }
  const { predictions, ...run } = await (flags.predictions === undefined
    ? runModel(flags, gold, lexicon)
    : readPredictions(flags.predictions, flags, gold));
  const names = [...gold.flatMap(({ frames }) => frames), ...[...predictions.values()].flat()].map(
    ({ frame }) => frame,
  );
  const unknown = [...new Set(names)].filter((name) => !lexicon.frame(name));
  if (unknown.length > 0) {
    warn(
      `warning: FrameNet ${lexicon.inventory.release} lacks ${unknown.length} of the frames named, such as "${unknown[0]}".`,
    );
  }
  const report = scorePredictions(gold, predictions, lexicon);
  const about = { gold: flags.gold ?? `FrameNet ${lexicon.inventory.release} ${flags.split}`, ...run };
  await print(flags, about, report, formatReport(report));
}

/** Roles are weighed by the release, or else by the model's own inventory. */
async function readGold({
  framenet,
  split,
  gold,
  model,
  encoding,
}: Flags): Promise<{ gold: AnnotatedSentence[]; lexicon: Lexicon }> {
  const sentences = gold === undefined ? undefined : await readGoldFile(gold, encoding);
  if (framenet !== undefined) {
    return withRelease(framenet, async (release) => ({
      gold: sentences ?? (await readSplit(release, split)),
      lexicon: new Lexicon((await readInventory(release)).inventory),
    }));
  }
  if (!sentences)
    throw new FramespanError("INVALID_OPTION", "Give the gold data, with --framenet, --gold or --treebank.");
  return { gold: sentences, lexicon: await readLexicon(await openBundle(model)) };
}

async function readGoldFile(path: string, encoding: string): Promise<AnnotatedSentence[]> {
  return (await readAnnotations(path, encoding)).map(({ id, text, frames }) => {
    if (text === undefined)
      throw new FramespanError("INVALID_INPUT", `Record ${id} of ${path} has no "text".`);
    return { id, text, frames };
  });
}

function runModel(
  flags: Flags,
  gold: AnnotatedSentence[],
  { inventory }: Lexicon,
): Promise<{ predictions: Predictions; model: string; given: Given }> {
  return withParser(flags, async (parser) => {
    const { release } = parser.lexicon.inventory;
    if (release !== inventory.release) {
      warn(
        `warning: The model learnt FrameNet ${release}. The frames of ${inventory.release} differ, and its dev set may be training data.`,
      );
    }
    const predictions = await predict(parser, gold, flags.given);
    const lines = gold.flatMap(({ id, text }) =>
      predictions.has(id) ? `${JSON.stringify({ id, text, frames: predictions.get(id) })}\n` : [],
    );
    if (flags.savePredictions !== undefined) await writeFile(flags.savePredictions, lines);
    return { predictions, model: parser.model, given: flags.given };
  });
}

async function readPredictions(
  file: string,
  { encoding }: Flags,
  gold: AnnotatedSentence[],
): Promise<{ predictions: Predictions; file: string }> {
  const records = await readAnnotations(file, encoding);
  const texts = new Map(gold.map(({ id, text }) => [id, text]));
  const stray = records.find(
    ({ id, text }) => !texts.has(id) || (text !== undefined && text !== texts.get(id)),
  );
  if (stray) {
    const problem = texts.has(stray.id)
      ? "has another text in the gold data."
      : "is not in the gold data. Is --split right?";
    throw new FramespanError("INVALID_INPUT", `Sentence ${stray.id} of ${file} ${problem}`);
  }
  const predictions = new Map(records.map(({ id, frames }) => [id, frames]));
  const missing = gold.filter(({ id, frames }) => frames.length > 0 && !predictions.has(id)).length;
  if (missing > 0)
    warn(`warning: ${file} lacks ${missing} of the annotated sentences. They count as having no frames.`);
  return { predictions, file };
}
