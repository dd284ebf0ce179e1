import { readTreebank } from "../../corpora/treebank.js";
import { formatSyntaxReport } from "../../evaluate/format-report.js";
import { scoreSyntax } from "../../evaluate/syntax.js";
import { withParser } from "../options.js";
import type { EvalFlags } from "./flags.js";
import { print } from "./print.js";

export async function evaluateSyntax(treebank: string, flags: EvalFlags): Promise<void> {
  const gold = await readTreebank(treebank, flags.split);
  await withParser(flags, async (parser) => {
    const report = await scoreSyntax(parser, gold);
    const about = { gold: `${treebank} ${flags.split}`, model: parser.model };
    await print(flags, about, report, formatSyntaxReport(report));
  });
}
