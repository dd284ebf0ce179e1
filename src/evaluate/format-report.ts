import type { Accuracy, Report } from "./report.js";
import type { SyntaxReport } from "./syntax.js";
import type { Scores } from "./tally.js";

const percent = (value: number): string => (100 * value).toFixed(2).padStart(11);
const NAME_WIDTH = 28;

/** A report as a table for a terminal. */
export function formatReport(report: Report): string {
  const row = (name: string, { precision, recall, f1 }: Scores): string =>
    name.padEnd(NAME_WIDTH) + [precision, recall, f1].map(percent).join("");
  const accuracyRow = (name: string, { accuracy, targets }: Accuracy): string =>
    `${name.padEnd(NAME_WIDTH)}${percent(accuracy)}  of ${targets} gold targets`;
  const { all, ambiguous } = report.frameAccuracy;
  return [
    " ".repeat(NAME_WIDTH) + ["Precision", "Recall", "F1"].map((name) => name.padStart(11)).join(""),
    row("Targets", report.targets),
    ...(["exact", "partial"] as const).flatMap((credit) => [
      row(`Frames, ${credit}`, report[credit].frames),
      row(`Arguments, ${credit}`, report[credit].arguments),
      row(`Full structure, ${credit}`, report[credit].full),
    ]),
    "",
    accuracyRow("Frame accuracy, all", all),
    ...(ambiguous ? [accuracyRow("Frame accuracy, ambiguous", ambiguous)] : []),
    ...Object.entries(report.calibrationError).flatMap(([kind, error]) =>
      error === null
        ? []
        : `${`Calibration error, ${kind}`.padEnd(NAME_WIDTH)}${error.toFixed(3).padStart(11)}`,
    ),
    "",
  ].join("\n");
}

export function formatSyntaxReport({ upos, lemmas, uas, las }: SyntaxReport): string {
  const rows = { UPOS: upos, Lemmas: lemmas, UAS: uas, LAS: las };
  return Object.entries(rows)
    .map(([name, value]) => `${name.padEnd(NAME_WIDTH)}${percent(value)}\n`)
    .join("");
}
