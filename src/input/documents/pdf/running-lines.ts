import type { Line } from "./line.js";
import { ENDS_SENTENCE } from "./lines.js";

/** How many rows from the top of a page, and from its foot, may be running lines. */
const EDGE_ROWS = 3;

/** Lines within this many points of each other's height are in one row. */
const TOLERANCE = 2;

/** A running line stands apart from the page's text by at least this many times its size. */
const MIN_GAP = 1.6;

/** A sentence in the text's type must stand further apart than one paragraph does from the next. */
const MIN_SENTENCE_GAP = 2.5;

/** The share of a page's height, at its top and at its foot, that is usually margin. */
export const MARGIN = 0.09;

/** The same share for the widest margins, such as those of LaTeX or of a small page. */
const WIDE_MARGIN = 0.25;

/** A full stop that ends a company's name or a notice, and no sentence of the text. */
const ENDS_NOTICE = /\b(inc|ltd|co|corp|plc|llc|[a-z]\.[a-z]|rights reserved)\.$/i;

const NAMES_SECTION = /^(chapter|section|part|appendix)\b/i;

const PAGE_NUMBER = /^[-–—[( ]*(page )?(\d{1,4}|[ivx]{1,6})( ?(of|\/) ?\d{1,4})?[-–—\]) ]*$/i;

/**
 * Leaves out the headers, footers and numbers of pages. A running line is at a page's edge, apart from its text, and
 * stands at the same height on a page nearby with the same words. Left and right pages may differ, and so may chapters.
 *
 * Pages made from one template repeat their text too, and losing that is worse than keeping a header. So a line in the
 * text's own type must be in the margin, unless it is no sentence, and is in the outermost row or close under such a one.
 */
export function withoutRunningLines(pages: readonly (readonly Line[])[]): Line[] {
  const rows = pages.map(rowsOf);
  const edges = rows.map((own) => [...own.slice(0, EDGE_ROWS), ...own.slice(-EDGE_ROWS)].flat());
  const bodySize = commonestSize(pages.flat());
  const found = rows.flatMap((own, page) => {
    const nearby = [-2, -1, 1, 2].flatMap((step) => edges[page + step] ?? []);
    const isRepeated = (line: Line): boolean =>
      nearby.some((other) => Math.abs(other.y - line.y) < TOLERANCE && haveSameWords(line, other));
    const isRunning = (line: Line, outer: Line | undefined): boolean => {
      // Type that is larger than the text's is a heading, such as "Chapter 2".
      if (line.size >= 1.25 * bodySize) return false;
      if (PAGE_NUMBER.test(line.text)) return line.inset < WIDE_MARGIN || isRepeated(line);
      const isAtEdge = !outer || Math.abs(outer.y - line.y) < MIN_SENTENCE_GAP * line.size;
      const mayBeFurtherIn = isSmall(line, bodySize) || (isAtEdge && !isSentence(line, bodySize));
      return line.inset < (mayBeFurtherIn ? WIDE_MARGIN : MARGIN) && isRepeated(line);
    };
    return fromEdges(own).flatMap((ordered) => runningRows(ordered, isRunning, bodySize).flat());
  });
  const running = new Set([...found, ...changingLines(rows, found, bodySize)]);
  return pages.flat().filter((line) => !running.has(line));
}

/**
 * The headers and footers that name their section, and so may be on one page only. Such a row is where running lines
 * were found on other pages, and like them has a page number or begins with a word such as "Chapter".
 */
function changingLines(pages: readonly Line[][][], found: readonly Line[], bodySize: number): Line[] {
  const kindOf = ({ text, y, size }: Line): string =>
    [Math.round(y), size, PAGE_NUMBER.test(text) ? "" : text.split(" ")[0]].join();
  const counts = new Map<string, number>();
  for (const kind of found
    .filter(({ text }) => PAGE_NUMBER.test(text) || NAMES_SECTION.test(text))
    .map(kindOf))
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return pages.flatMap(fromEdges).flatMap((ordered) => {
    const [outermost = []] = ordered;
    const isAlike = outermost.some((line) => line.inset < MARGIN && (counts.get(kindOf(line)) ?? 0) >= 2);
    const isText = outermost.some((line) => isSentence(line, bodySize) && /\p{Ll}/u.test(line.text));
    return isAlike && !isText ? runningRows(ordered, (_, outer) => !outer, bodySize).flat() : [];
  });
}

/** A page's rows from its top, and from its foot. */
function fromEdges(rows: Line[][]): Line[][][] {
  return [rows, rows.toReversed()];
}

/** The rows at the start of some, as far as they are all running lines and a gap follows them. */
function runningRows(
  rows: readonly Line[][],
  isRunning: (line: Line, outer: Line | undefined) => boolean,
  bodySize: number,
): Line[][] {
  let count = 0;
  let gap = MIN_GAP;
  for (const [at, row] of rows.slice(0, EDGE_ROWS).entries()) {
    if (!row.every((line) => isRunning(line, rows[at - 1]?.[0]))) break;
    if (row.some((line) => isSentence(line, bodySize))) gap = MIN_SENTENCE_GAP;
    const [line, next] = [row[0]!, rows[at + 1]?.[0]];
    if (!next || Math.abs(next.y - line.y) > gap * line.size) count = at + 1;
  }
  return rows.slice(0, count);
}

/** Whether a line ends a sentence in the text's own type. */
function isSentence(line: Line, bodySize: number): boolean {
  return !isSmall(line, bodySize) && ENDS_SENTENCE.test(line.text) && !ENDS_NOTICE.test(line.text);
}

export function isSmall({ size }: Line, bodySize: number): boolean {
  return size < 0.95 * bodySize;
}

function rowsOf(lines: readonly Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines.toSorted((upper, lower) => upper.y - lower.y)) {
    if (line.y - (rows.at(-1)?.[0]?.y ?? Number.NEGATIVE_INFINITY) > TOLERANCE) rows.push([]);
    rows.at(-1)!.push(line);
  }
  return rows;
}

/** Whether two lines differ at most by a number that goes up with their pages. */
function haveSameWords(line: Line, other: Line): boolean {
  const [parts, others] = [line.text.split(/(\d+)/), other.text.split(/(\d+)/)];
  return (
    parts.length === others.length &&
    parts.every(
      (part, at) => part === others[at] || Number(part) - Number(others[at]) === line.page - other.page,
    )
  );
}

/** The size of the type that has the most characters. */
export function commonestSize(lines: readonly Line[]): number {
  const counts = new Map<number, number>();
  for (const { size, text } of lines) counts.set(size, (counts.get(size) ?? 0) + text.length);
  return [...counts].sort(([, one], [, other]) => other - one)[0]?.[0] ?? 0;
}
