import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_CHOICES } from "../../training/yang-mitchell/recipe.js";
import type { TrainOptions } from "../../training/yang-mitchell/train.js";
import { numberFrom } from "../options.js";
import { warn } from "../output.js";
import { withRunFlags } from "./run-flags.js";

const { framenet, propbank } = DEFAULT_CHOICES;

/** The flags of each network's epochs start with its prefix. */
const NETWORKS = [
  { prefix: "", network: "Seq", full: "epochs", exemplars: "exemplarEpochs" },
  {
    prefix: "relational-",
    network: "Rel and Seq+Rel",
    full: "relationalEpochs",
    exemplars: "relationalExemplarEpochs",
  },
  { prefix: "frame-", network: "the frame network", full: "frameEpochs", exemplars: "frameExemplarEpochs" },
] as const;

export function yangMitchellTraining(command: Command): Command {
  withRunFlags(command)
    .description("train the system of Yang and Mitchell (2017); run it again to resume")
    .option("--framenet <path>", "a FrameNet 1.5 or 1.7 release, as a folder or a zip")
    .addOption(
      new Option("--propbank <folder>", "train.conll and dev.conll in CoNLL-2005 columns").conflicts([
        "framenet",
        ...NETWORKS.map(({ exemplars }) => exemplars),
      ]),
    )
    .option("--encoder <name>", "whose input embeddings the word vectors start from", framenet.encoder);
  for (const { prefix, network, full, exemplars } of NETWORKS) {
    command
      .option(
        `--${prefix}epochs <count>`,
        `passes of ${network} over the full text (default: ${framenet[full]}, or ${propbank[full]} on PropBank)`,
        someEpochs,
      )
      .option(
        `--${prefix}exemplar-epochs <count>`,
        `and over the exemplars; a fraction takes some of every lexical unit (default: ${framenet[exemplars]})`,
        numberFrom("number", 0),
      );
  }
  return command
    .option(
      "--distillation <weight>",
      "how much Seq teaches Seq+Rel: the β of Equation 6",
      numberFrom("number", 0),
      framenet.distillation,
    )
    .option("--no-span-shapes", "tell Rel nothing about the edges of a span, as in the paper")
    .addOption(
      new Option(
        "--wrong-frames",
        "also teach Rel that a target's likeliest wrong frame has no arguments",
      ).conflicts("propbank"),
    )
    .action(async (options: TrainOptions) => {
      const { trainYangMitchell } = await import("../../training/yang-mitchell/train.js");
      await trainYangMitchell(options, warn);
    });
}

function someEpochs(value: string): number {
  const epochs = numberFrom("number", 0)(value);
  if (epochs === 0) throw new InvalidArgumentError("Expected a number above 0.");
  return epochs;
}
