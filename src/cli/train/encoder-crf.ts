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

const CORPUS_FLAGS = ["treebank", "propbank", "rolesets", "factuality", "gum", "litbank"];

/** Pairs of a flag and one that it is no use without. */
const NEEDS = [
  ["propbank", "rolesets"],
  ["rolesets", "propbank"],
  ["factuality", "propbank"],
  ["litbank", "gum"],
] as const;

const GOLD_EPOCHS = 5;

export function encoderCrfTraining(command: Command): Command {
  return withRunFlags(command)
    .description("train the default model; run it again to resume")
    .option("--framenet <path>", "a FrameNet 1.5 or 1.7 release, as a folder or a zip")
    .option("--treebank <folder>", "Universal Dependencies English EWT: a folder of CoNLL-U files")
    .option("--propbank <folder>", "PropBank's labels of the treebank's text, to learn predicates")
    .option("--rolesets <folder>", "with --propbank, PropBank's frame files")
    .option("--factuality <folder>", "with --propbank, judgements of whether the treebank's events happened")
    .option("--gum <folder>", "GUM's CoNLL-U files, to learn mentions")
    .option("--litbank <folder>", "with --gum, LitBank's coreference files")
    .addOption(
      new Option(
        "--gold <file>",
        "fine-tune on these corrected Documents, in place of FrameNet and a treebank",
      ).conflicts([...CORPUS_FLAGS, "encoder", "exemplarEpochs", "treebankEpochs", "firstStage"]),
    )
    .option("--dev <file>", "with --gold, the Documents to measure on (default: a tenth of --gold)")
    .addOption(encodingOption())
    .option(
      "--encoder <name>",
      `an uncased BERT-style encoder on Hugging Face, or its folder (default: ${DEFAULT_CHOICES.encoder})`,
    )
    .addOption(
      new Option(
        "--from <folder>",
        "a bundle to train further (default with --gold: the one that comes with framespan)",
      ).conflicts("encoder"),
    )
    .option(
      "--first-stage <number>",
      "begin at this stage, with --from as the bundle of the one before",
      numberFrom("whole number", 1),
    )
    .option(
      "--epochs <count>",
      `passes over the full text, or over --gold (default there: ${GOLD_EPOCHS})`,
      numberFrom("number", 0),
      DEFAULT_CHOICES.epochs,
    )
    .option(
      "--exemplar-epochs <count>",
      "passes over the exemplars; may be a fraction",
      numberFrom("number", 0),
      DEFAULT_CHOICES.exemplarEpochs,
    )
    .option(
      "--treebank-epochs <count>",
      "passes over the treebank and GUM",
      numberFrom("number", 0),
      DEFAULT_CHOICES.treebankEpochs,
    )
    .option(
      "--distillation <weight>",
      "how much the CRF teaches the relational head: the β of Yang and Mitchell's Equation 6",
      numberFrom("number", 0),
      DEFAULT_CHOICES.distillation,
    )
    .option("--no-hierarchy", "share nothing along FrameNet's relations")
    .action(async ({ gold, framenet, treebank, ...options }: Flags) => {
      if (gold !== undefined) {
        const { fineTune } = await import("../../training/encoder-crf/fine-tune.js");
        const epochs = command.getOptionValueSource("epochs") === "default" ? GOLD_EPOCHS : options.epochs;
        return fineTune({ ...options, epochs, gold, framenet }, warn);
      }
      if (framenet === undefined || treebank === undefined || options.dev !== undefined) {
        throw new FramespanError(
          "INVALID_OPTION",
          "Give either --framenet and --treebank, or corrected Documents with --gold (and, if you like, --dev).",
        );
      }
      const missing = NEEDS.find(
        ([flag, other]) => options[flag] !== undefined && options[other] === undefined,
      );
      if (missing) throw new FramespanError("INVALID_OPTION", `--${missing[0]} needs --${missing[1]} too.`);
      const { train } = await import("../../training/encoder-crf/train.js");
      return train({ ...options, framenet, treebank }, warn);
    });
}
