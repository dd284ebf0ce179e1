import { writeFile } from "node:fs/promises";
import type { AnnotatedInstance } from "../../corpora/annotation.js";
import { FramespanError } from "../../errors.js";
import { comparePredictions } from "../../evaluate/bootstrap.js";
import { breakDown } from "../../evaluate/breakdowns.js";
import { drawFigure, FIGURE_KINDS, type FigureKind } from "../../evaluate/figures.js";
import { formatBreakdown, formatComparison, formatReport } from "../../evaluate/format-report.js";
import { pairUp, scorePredictions } from "../../evaluate/report.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { warn } from "../output.js";
import type { EvalFlags } from "./flags.js";
import { readGold } from "./gold.js";
import { readPredictions, runModel } from "./predictions.js";
import { print } from "./print.js";

export async function evaluateFrames(flags: EvalFlags): Promise<void> {
  const figure = figureOf(flags);
  const { gold, lexicon } = await readGold(flags);
  const other = flags.against === undefined ? undefined : await readPredictions(flags.against, flags, gold);
  const { predictions, ...run } = await (flags.predictions === undefined
    ? runModel(flags, gold, lexicon)
    : readPredictions(flags.predictions, flags, gold));
  warnOfUnknownNames([...gold.flatMap(({ frames }) => frames), ...[...predictions.values()].flat()], lexicon);

  const sentences = pairUp(gold, predictions);
  const report = scorePredictions(gold, predictions, lexicon);
  const comparison = other && comparePredictions(gold, predictions, other.predictions, lexicon);
  const breakdowns = flags.by?.map((kind) => [kind, breakDown(kind, sentences, lexicon)] as const);
  await print(
    flags,
    {
      gold: flags.gold ?? `FrameNet ${lexicon.inventory.release} ${flags.split}`,
      ...run,
      ...(other && { against: other.file }),
    },
    { ...report, comparison, by: breakdowns && Object.fromEntries(breakdowns) },
    [
      formatReport(report),
      ...(comparison ? [formatComparison(comparison)] : []),
      ...(breakdowns ?? []).map(([kind, rows]) => formatBreakdown(kind, rows)),
    ].join("\n"),
  );
  if (!figure) return;
  const systems = new Map([["file" in run ? run.file : run.model, sentences]]);
  if (other) systems.set(other.file, pairUp(gold, other.predictions));
  await writeFile(figure.path, drawFigure(figure.kind, systems, lexicon));
}

function figureOf({ figure, by = [] }: EvalFlags): { path: string; kind: FigureKind } | undefined {
  if (figure === undefined) return undefined;
  const kinds = FIGURE_KINDS.filter((kind) => by.includes(kind));
  if (kinds.length === 1) return { path: figure, kind: kinds[0]! };
  throw new FramespanError(
    "INVALID_OPTION",
    "--figure draws one breakdown. Give either --by length or --by role-frequency.",
  );
}

/**
 * Warns of frames and roles in the gold data that the lexicon lacks. A mistyped name would otherwise silently
 * count as the model's mistake.
 */
function warnOfUnknownNames(instances: readonly AnnotatedInstance[], lexicon: Lexicon): void {
  const frames = new Set<string>();
  const roles = new Set<string>();
  for (const { frame, arguments: own } of instances) {
    if (!lexicon.frame(frame)) frames.add(frame);
    else for (const { role } of own) if (!lexicon.role(frame, role)) roles.add(`${frame}.${role}`);
  }
  for (const [kind, names] of Object.entries({ frames, roles })) {
    if (names.size === 0) continue;
    warn(
      `warning: FrameNet ${lexicon.inventory.release} lacks ${names.size} of the ${kind} named, such as "${[...names][0]}".`,
    );
  }
}
