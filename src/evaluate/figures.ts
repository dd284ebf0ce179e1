import type { Lexicon } from "../lexicon/lexicon.js";
import { breakDown } from "./breakdowns.js";
import { type Chart, lineCharts, roundTicks } from "./line-charts.js";
import { loess } from "./loess.js";
import type { PairedSentence } from "./report.js";

export const FIGURE_KINDS = ["length", "role-frequency"] as const;
export type FigureKind = (typeof FIGURE_KINDS)[number];

/** The share of the points in each LOESS fit, from the caption of Figure 3 in Kshirsagar et al. 2015. */
const SMOOTHING = 0.2;

/** The predictions of one or more systems on the same gold data, by the names that the legend shows. */
export type NamedSystems = ReadonlyMap<string, readonly PairedSentence[]>;

/** As SVG: Figure 3 of Yang and Mitchell 2017 (`length`), or Figure 3 of Kshirsagar et al. 2015. */
export function drawFigure(kind: FigureKind, systems: NamedSystems, lexicon: Lexicon): string {
  return lineCharts(kind === "length" ? byLength(systems, lexicon) : byRoleRank(systems, lexicon));
}

function byLength(systems: NamedSystems, lexicon: Lexicon): Chart[] {
  const tables = Array.from(systems, ([name, sentences]) => ({
    name,
    rows: breakDown("length", sentences, lexicon),
  }));
  return [
    {
      xLabel: "Words in the sentence",
      yLabel: "Full-structure F1",
      xTicks: tables[0]!.rows.map(({ name }, at) => ({ at, label: name })),
      lines: tables.map(({ name, rows }) => ({ name, values: rows.map(({ f1 }) => 100 * f1) })),
      marksPoints: true,
    },
  ];
}

function byRoleRank(systems: NamedSystems, lexicon: Lexicon): Chart[] {
  const tables = Array.from(systems, ([name, sentences]) => ({
    name,
    rows: breakDown("role", sentences, lexicon).filter(({ count }) => count > 0),
  }));
  const counts = tables[0]!.rows.map(({ count }) => count);
  const axis = {
    xLabel: "Roles, from the most frequent to the least",
    xTicks: roundTicks(0, counts.length - 1)
      .filter((at) => Number.isInteger(at) && at < counts.length)
      .map((at) => ({ at, label: String(at) })),
  };
  const smoothed = (scores: number[]): number[] =>
    loess(scores, SMOOTHING).map((f1) => 100 * Math.min(1, Math.max(0, f1)));
  return [
    { ...axis, yLabel: "Gold arguments", lines: [{ values: counts }] },
    {
      ...axis,
      yLabel: "F1 of the role, smoothed",
      lines: tables.map(({ name, rows }) => ({ name, values: smoothed(rows.map(({ f1 }) => f1)) })),
    },
  ];
}
