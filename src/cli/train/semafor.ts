import { type Command, Option } from "commander";
import { FEATURE_SETS } from "../../models/semafor/feature-sets.js";
import { DEFAULT_CHOICES, EXEMPLAR_USES } from "../../training/semafor/recipe.js";
import type { SemaforOptions } from "../../training/semafor/train.js";
import { numberFrom } from "../options.js";
import { warn } from "../output.js";

export function semaforTraining(command: Command): Command {
  return command
    .description("train SEMAFOR's linear role labeller, as Kshirsagar et al. 2015 do; it needs no Python")
    .requiredOption("--framenet <path>", "a FrameNet 1.5 or 1.7 release, as a folder or a zip")
    .addOption(
      new Option(
        "--features <set>",
        "join every feature with the role, or only those that the paper's code joins",
      )
        .choices(FEATURE_SETS)
        .default(DEFAULT_CHOICES.features),
    )
    .option("--hierarchy", "share features between roles that have the same parent", false)
    .addOption(
      new Option(
        "--exemplars <use>",
        "learn from the exemplars too: as they are, with feature augmentation, or through a guide",
      )
        .choices(EXEMPLAR_USES)
        .default(DEFAULT_CHOICES.exemplars),
    )
    .option("--propbank-guide <folder>", "a PropBank bundle, whose arguments become features")
    .option("--frames-from <folder>", "a bundle of the same release, to choose frames")
    .addOption(
      new Option("--l2 <weights>", "the L2 penalties to choose from on dev, with commas between")
        .argParser((list) => list.split(",").map(numberFrom("number", 0, 1)))
        .default(DEFAULT_CHOICES.l2, DEFAULT_CHOICES.l2.map((l2) => l2.toExponential()).join()),
    )
    .option(
      "--epochs <count>",
      "the most passes for each penalty",
      numberFrom("whole number", 1, 1000),
      DEFAULT_CHOICES.epochs,
    )
    .action(async (options: SemaforOptions) => {
      const { train } = await import("../../training/semafor/train.js");
      await train(options, warn);
    });
}
