import type { Comparison, Difference } from "./bootstrap.js";
import type { BreakdownKind, BreakdownRow } from "./breakdowns.js";
import type { PredicateReport } from "./predicates.js";
import type { Accuracy, Report } from "./report.js";
import type { Credit, Measure } from "./semeval.js";
import type { SyntaxReport } from "./syntax.js";
import type { Rates } from "./tally.js";

const percent = (value: number): string => (100 * value).toFixed(2).padStart(11);
const NAME_WIDTH = 28;
const headings = (...names: string[]): string => names.map((name) => name.padStart(11)).join("");
const rates = ({ precision, recall, f1 }: Rates): string => [precision, recall, f1].map(percent).join("");

const MEASURES = [
  ["frames", "Frames"],
  ["arguments", "Arguments"],
  ["full", "Full structure"],
] as const;

/** A row for each credit and measure, named as in every table. */
function byMeasure<Value>(
  values: Record<Credit, Record<Measure, Value>>,
  cells: (value: Value) => string,
): string[] {
  return (["exact", "partial"] as const).flatMap((credit) =>
    MEASURES.map(
      ([measure, name]) => `${name}, ${credit}`.padEnd(NAME_WIDTH) + cells(values[credit][measure]),
    ),
  );
}

/** A report as a table for a terminal. */
export function formatReport(report: Report): string {
  const accuracyRow = (name: string, { accuracy, targets }: Accuracy): string =>
    `${name.padEnd(NAME_WIDTH)}${percent(accuracy)}  of ${targets} gold targets`;
  const { all, ambiguous } = report.frameAccuracy;
  return [
    " ".repeat(NAME_WIDTH) + headings("Precision", "Recall", "F1"),
    "Targets".padEnd(NAME_WIDTH) + rates(report.targets),
    ...byMeasure(report, rates),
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
  return formatShares({ UPOS: upos, Lemmas: lemmas, UAS: uas, LAS: las });
}

export function formatPredicateReport({ verbs, nouns }: PredicateReport): string {
  return [
    formatRates({
      "Verbs: predicates": verbs.predicates,
      "Verbs: arguments": verbs.arguments,
      "Nouns: predicates": nouns.predicates,
      "Nouns: arguments": nouns.arguments,
    }),
    formatShares({
      "Verbs: roleset accuracy": verbs.rolesetAccuracy,
      "Nouns: roleset accuracy": nouns.rolesetAccuracy,
    }),
  ].join("\n");
}

export function formatRates(rows: Record<string, Rates>): string {
  return [
    " ".repeat(NAME_WIDTH) + headings("Precision", "Recall", "F1"),
    ...Object.entries(rows).map(([name, row]) => name.padEnd(NAME_WIDTH) + rates(row)),
    "",
  ].join("\n");
}

export function formatShares(rows: Record<string, number>): string {
  return Object.entries(rows)
    .map(([name, value]) => `${name.padEnd(NAME_WIDTH)}${percent(value)}\n`)
    .join("");
}

const COMPARISON_HEADINGS = " ".repeat(NAME_WIDTH) + headings("Other's F1", "Gain", "95% from", "to", "p");

const difference = ({ otherF1, gain, interval, p }: Difference): string =>
  [otherF1, gain, ...interval].map(percent).join("") + p.toFixed(3).padStart(11);

export function formatComparison(comparison: Comparison): string {
  return [COMPARISON_HEADINGS, ...byMeasure(comparison, difference), ""].join("\n");
}

export function formatPropositionReport(scores: Rates, comparison: Difference | undefined): string {
  const name = "Arguments, as srl-eval".padEnd(NAME_WIDTH);
  return [
    " ".repeat(NAME_WIDTH) + headings("Precision", "Recall", "F1"),
    name + rates(scores),
    ...(comparison ? ["", COMPARISON_HEADINGS, name + difference(comparison)] : []),
    "",
  ].join("\n");
}

const BREAKDOWN_HEADINGS: Record<BreakdownKind, [name: string, count: string]> = {
  frame: ["Frame", "Instances"],
  role: ["Role", "Arguments"],
  length: ["Words in the sentence", "Sentences"],
  "role-frequency": ["Gold arguments of the role", "Roles"],
};

export function formatBreakdown(kind: BreakdownKind, rows: readonly BreakdownRow[]): string {
  const [name, count] = BREAKDOWN_HEADINGS[kind];
  const width = rows.reduce((widest, row) => Math.max(widest, row.name.length), NAME_WIDTH);
  return [
    name.padEnd(width) + headings(count, "Precision", "Recall", "F1"),
    ...rows.map((row) => row.name.padEnd(width) + headings(String(row.count)) + rates(row)),
    "",
  ].join("\n");
}
