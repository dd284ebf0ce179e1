import { Command, Option } from "commander";
import { BREAKDOWN_KINDS } from "../evaluate/breakdowns.js";
import type { EvalFlags } from "./eval/flags.js";
import { encodingOption, withParserFlags } from "./options.js";

/** The flags that apply only when frames are scored on full text. */
const FRAME_FLAGS = ["gold", "given", "predictions", "savePredictions", "against", "by", "figure", "asTyped"];

export function evalCommand(): Command {
  const command = new Command("eval")
    .description("score a model, or a file of predictions, against gold annotation")
    .option("--framenet <path>", "a FrameNet 1.5 or 1.7 release, as a folder or a zip")
    .addOption(
      new Option("--split <name>", "which of its standard splits is the gold")
        .choices(["dev", "test"])
        .default("dev"),
    )
    .option(
      "--gold <file>",
      "gold annotation as JSON Lines, such as corrected Documents, in place of a split",
    )
    .addOption(
      new Option("--given <input>", "what the model is shown")
        .choices(["text", "targets", "frames"])
        .default("text"),
    )
    .option("--predictions <file>", "score these JSON Lines, or SEMAFOR's or open-sesame's output")
    .addOption(
      new Option("--save-predictions <file>", "write the model's predictions as JSON Lines").conflicts(
        "predictions",
      ),
    )
    .option("--against <file>", "test the gain over these predictions, by the paired bootstrap")
    .addOption(new Option("--by <breakdown...>", "also give the scores in parts").choices(BREAKDOWN_KINDS))
    .option("--figure <file>", "draw --by length or --by role-frequency as SVG")
    .option("--as-typed", "first undo FrameNet's spacing and quotes, as people type")
    .addOption(
      new Option(
        "--treebank <folder>",
        "score tags, lemmas and trees on a split of this Universal Dependencies treebank",
      ).conflicts(["framenet", ...FRAME_FLAGS]),
    )
    .addOption(
      new Option(
        "--propbank <folder>",
        "score predicates and their arguments on <split>.conll, in CoNLL-2005 columns",
      ).conflicts(["framenet", "gold", "treebank", "given", "by", "figure", "asTyped"]),
    )
    .addOption(
      new Option(
        "--factuality <folder>",
        "with --treebank, score whether its events happened, on <split>.tsv",
      ),
    )
    .addOption(
      new Option(
        "--gum <folder>",
        "score mentions, coreference and what verbs get, on a split of GUM",
      ).conflicts(["framenet", "treebank", "propbank", "factuality", ...FRAME_FLAGS]),
    )
    .addOption(
      new Option("--gap <folder>", "score pronouns on a split of GAP").conflicts([
        "framenet",
        "treebank",
        "propbank",
        "factuality",
        "gum",
        "exemplars",
        ...FRAME_FLAGS,
      ]),
    )
    .addOption(
      new Option(
        "--exemplars",
        "with --framenet, score the held-out exemplars of the split, from raw text",
      ).conflicts(["treebank", "propbank", "factuality", "gum", ...FRAME_FLAGS]),
    )
    .addOption(encodingOption())
    .option("--json", "write the scores as JSON");
  return withParserFlags(command).action(async (flags: EvalFlags) => {
    const layers = () => import("./eval/layers.js");
    if (flags.factuality !== undefined) return (await layers()).evaluateFactuality(flags.factuality, flags);
    if (flags.gap !== undefined) return (await layers()).evaluateOnGap(flags.gap, flags);
    if (flags.gum !== undefined) return (await layers()).evaluateOnGum(flags.gum, flags);
    if (flags.exemplars) return (await layers()).evaluateExemplars(flags);
    if (flags.treebank !== undefined)
      return (await import("./eval/syntax.js")).evaluateSyntax(flags.treebank, flags);
    if (flags.propbank !== undefined)
      return (await import("./eval/propbank.js")).evaluatePropBank(flags.propbank, flags);
    return (await import("./eval/frames.js")).evaluateFrames(flags);
  });
}
