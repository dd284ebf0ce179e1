import { useMemo, useSyncExternalStore } from "react";
import { percent } from "../ui/format.js";
import type { Bar } from "./bars.js";
import type { Metrics } from "./lay-out.js";
import type { Structure } from "./structures.js";

/** The fonts that text is measured in. The elements take theirs from here too, so that what is measured is what is drawn. */
const FAMILY = '"Inter Variable", system-ui, sans-serif';
export const WORD_FONT = `450 18px ${FAMILY}`;
export const BAR_FONT = `550 11.5px ${FAMILY}`;

const SPACE = 7;
const BAR_PADDING = 12;

const canvas = document.createElement("canvas").getContext("2d")!;

function widthOf(text: string, font: string): number {
  canvas.font = font;
  return Math.ceil(canvas.measureText(text).width);
}

/** A bar's label: a role's name, or the target's words, since its lane may be far below the text. Dots mark a gap. */
export function labelOf(
  { argument, gapBefore, gapAfter, cutBefore, cutAfter }: Bar<Structure>,
  words: string,
) {
  const name = `${gapBefore && !cutBefore ? "… " : ""}${argument?.label ?? words}`;
  const confidence = argument && !gapBefore && !cutBefore ? ` ${percent(argument.confidence)}` : "";
  return { name, note: gapAfter && !cutAfter ? `${confidence} …` : confidence };
}

function metricsFor(line: number): Metrics<Structure> {
  return {
    line,
    space: SPACE,
    word: (text) => widthOf(text, WORD_FONT),
    bar(bar, words) {
      const { name, note } = labelOf(bar, words);
      return widthOf(name + note, BAR_FONT) + BAR_PADDING;
    },
  };
}

function subscribe(listener: () => void) {
  document.fonts.addEventListener("loadingdone", listener);
  return () => document.fonts.removeEventListener("loadingdone", listener);
}

const loadedFonts = () => [...document.fonts].filter(({ status }) => status === "loaded").length;

/** The metrics for a line of this width. They are made again whenever a font loads, since widths change with it. */
export function useMetrics(line: number): Metrics<Structure> {
  const fonts = useSyncExternalStore(subscribe, loadedFonts);
  return useMemo(() => ({ ...metricsFor(line), fonts }), [line, fonts]);
}
