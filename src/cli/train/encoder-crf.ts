import { type Command, Option } from "commander";
import { DEFAULT_CHOICES } from "../../models/encoder-crf/recipe.js";
import type { TrainOptions } from "../../training/encoder-crf/train.js";
import { numberFrom } from "../options.js";
import { warn } from "../output.js";
import { withRunFlags } from "./run-flags.js";

export function encoderCrfTraining(command: Command): Command {
  return withRunFlags(command)
    .description("train the default model; run it again to resume")
    .requiredOption("--framenet <path>", "a FrameNet 1.5 or 1.7 release, as a folder or a zip")
    .requiredOption("--treebank <folder>", "Universal Dependencies English EWT: a folder of CoNLL-U files")
    .option(
      "--encoder <name>",
      `a BERT-style encoder on Hugging Face, or its folder (default: ${DEFAULT_CHOICES.encoder})`,
    )
    .addOption(new Option("--from <folder>", "a bundle to train further").conflicts("encoder"))
    .option("--epochs <count>", "passes over the full text", numberFrom("number", 0), DEFAULT_CHOICES.epochs)
    .option(
      "--exemplar-epochs <count>",
      "passes over the exemplars, before those; may be a fraction",
      numberFrom("number", 0),
      DEFAULT_CHOICES.exemplarEpochs,
    )
    .option(
      "--treebank-epochs <count>",
      "passes over the treebank",
      numberFrom("number", 0),
      DEFAULT_CHOICES.treebankEpochs,
    )
    .option(
      "--distillation <weight>",
      "how much the CRF teaches the relational head",
      numberFrom("number", 0),
      DEFAULT_CHOICES.distillation,
    )
    .option("--no-hierarchy", "share nothing along FrameNet's relations")
    .action(async (options: TrainOptions) => {
      const { train } = await import("../../training/encoder-crf/train.js");
      await train(options, warn);
    });
}
