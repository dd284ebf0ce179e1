import { matchesAt } from "../patterns.js";
import { DANGLING } from "../word-lists.js";
import type { Gap } from "./gap.js";

const BULLETS = "•▪◦‣⁃●■□○►➤✓✔";

/** The number or letter of an item, as in "1.", "2.1.", "b)" and "(iv)", perhaps after a bullet or a heading's mark. */
const MARKER = new RegExp(
  String.raw`(?:[${BULLETS}*-] ?|#{1,6} )?(\(?)(\d{1,2}(?:\.\d{1,2}){0,3}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})(\.?\)|\.)(?=[ \t]{1,9}(\S))`,
  "uy",
);

const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv".split(" ");

/** Words that a number or a letter belongs to, as in "chapter 2." */
const LABELLED =
  /^(?:chapter|section|subsection|paragraph|clause|article|page|step|item|part|figure|table|rule|option|plan|number|version|level|day|week)s?$/;
const MONTH = /^(?:january|february|march|april|may|june|july|august|september|october|november|december)$/;

/** A line this short is the heading of a list that follows it. */
const MAX_HEADING_TOKENS = 3;

export interface Marker {
  label: string;
  /** Its brackets or stop. */
  style: string;
  end: number;
  /** Whether the item's words begin with a capital. */
  hasCapital: boolean;
}

export function markerAt(text: string, at: number): Marker | undefined {
  const match = matchesAt(MARKER, text, at);
  if (!match) return undefined;
  const [all, opening, label, closing, first] = match;
  return {
    label: label!,
    style: opening! + closing!,
    end: at + all.length,
    hasCapital: /\p{Lu}/u.test(first!),
  };
}

function follows(marker: Marker, earlier: Marker): boolean {
  const [label, before] = [marker.label.toLowerCase(), earlier.label.toLowerCase()];
  const successors = [
    String(Number(before) + 1),
    before.length === 1 && String.fromCharCode(before.charCodeAt(0) + 1),
    ROMAN.includes(before) && ROMAN[ROMAN.indexOf(before) + 1],
  ];
  return marker.style === earlier.style && successors.includes(label);
}

/** Whether an item of a list begins after a gap. */
export function opensItem({ text, tokens, last, next }: Gap, isLineStart: boolean): boolean {
  if (BULLETS.includes(next.text)) return true;
  if (isLineStart && /^[*·][ \t]/.test(text.slice(next.start, next.start + 2))) return true;
  // Within a line, "*" and "-" are bullets only in a list that has begun with one.
  const isBullet = (at: number): boolean => /^[*·-] \p{Lu}/u.test(text.slice(at, at + 3));
  if (next.text === tokens[0]!.text && isBullet(next.start) && isBullet(tokens[0]!.start)) return true;
  const marker = markerAt(text, next.start);
  if (!marker) return false;
  const own = markerAt(text, tokens[0]!.start);
  if (own && next.start < own.end) return false;
  const before = tokens[last]!.text.toLowerCase();
  const isNext = own !== undefined && follows(marker, own);
  if (isLineStart && (isNext || /^[:;.!?]$/.test(before))) return true;
  const isFirst = /^[1ai]$/i.test(marker.label);
  if (isLineStart && isFirst && last < MAX_HEADING_TOKENS && !MONTH.test(before) && !DANGLING.has(before))
    return true;
  if (DANGLING.has(before) || MONTH.test(before) || LABELLED.test(before)) return false;
  // "A." may be an initial, so within a line only a stop before it makes it a marker.
  const mayBeInitial = /^[A-Z]$/.test(marker.label) && marker.style === ".";
  if (isLineStart) return own !== undefined || (isFirst && before !== ",");
  if (before === ":") return isFirst && marker.hasCapital && !mayBeInitial;
  if (/^[.!?]$/.test(before)) return isNext || marker.hasCapital;
  return isNext && !mayBeInitial && before !== "," && (marker.hasCapital || !own.hasCapital);
}
