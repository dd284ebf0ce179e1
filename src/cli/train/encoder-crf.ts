import { type Command, Option } from "commander";
import { FramespanError } from "../../errors.js";
import type { FineTuneOptions } from "../../training/encoder-crf/fine-tune.js";
import { DEFAULT_CHOICES } from "../../training/encoder-crf/recipe.js";
import type { TrainOptions } from "../../training/encoder-crf/train.js";
import { encodingOption, numberFrom } from "../options.js";
import { warn } from "../output.js";
import { withRunFlags } from "./run-flags.js";

type Flags = Omit<FineTuneOptions, "gold"> &
  Partial<Record<"gold" | "treebank", string>> &
  Omit<TrainOptions, "framenet" | "treebank">;

export function encoderCrfTraining(command: Command): Command {
  return withRunFlags(command)
    .description("train the default model; run it again to resume")
    .option("--framenet <path>", "a FrameNet 1.5 or 1.7 release, as a folder or a zip")
    .option("--treebank <folder>", "Universal Dependencies English EWT: a folder of CoNLL-U files")
    .addOption(
      new Option(
        "--gold <file>",
        "fine-tune on these corrected Documents, in place of FrameNet and a treebank",
      ).conflicts(["treebank", "encoder", "exemplarEpochs", "treebankEpochs"]),
    )
    .option("--dev <file>", "with --gold, the Documents to measure on (default: a tenth of --gold)")
    .addOption(encodingOption())
    .option(
      "--encoder <name>",
      `a BERT-style encoder on Hugging Face, or its folder (default: ${DEFAULT_CHOICES.encoder})`,
    )
    .addOption(
      new Option(
        "--from <folder>",
        "a bundle to train further (default with --gold: the one that comes with framespan)",
      ).conflicts("encoder"),
    )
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
    .action(async ({ gold, framenet, treebank, ...options }: Flags) => {
      if (gold !== undefined) {
        const { fineTune } = await import("../../training/encoder-crf/fine-tune.js");
        return fineTune({ ...options, gold, framenet }, warn);
      }
      if (framenet === undefined || treebank === undefined || options.dev !== undefined) {
        throw new FramespanError(
          "INVALID_OPTION",
          "Give either --framenet and --treebank, or corrected Documents with --gold (and, if you like, --dev).",
        );
      }
      const { train } = await import("../../training/encoder-crf/train.js");
      return train({ ...options, framenet, treebank }, warn);
    });
}
