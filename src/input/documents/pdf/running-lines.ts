import type { Line } from "./lines.js";

/** How many rows from the top of a page, and from its foot, may be running lines. */
const EDGE_ROWS = 3;

/** Lines within this many points of each other's height are in one row. */
const TOLERANCE = 2;

/** A running line stands apart from the page's text by at least this many times its size. */
const MIN_GAP = 1.6;

const PAGE_NUMBER = /^[-–—[( ]*(page )?(\d{1,4}|[ivx]{1,6})( ?(of|\/) ?\d{1,4})?[-–—\]) ]*$/i;

/**
 * Leaves out the headers, footers and numbers of pages. A running line is at a page's edge, apart from its text, and
 * stands at the same height on a page nearby with the same words. Left and right pages may differ, and so may chapters.
 */
export function withoutRunningLines(pages: readonly (readonly Line[])[]): Line[] {
  const rows = pages.map(rowsOf);
  const edges = rows.map((own) => [...own.slice(0, EDGE_ROWS), ...own.slice(-EDGE_ROWS)].flat());
  const bodySize = commonestSize(pages.flat());
  return pages.flatMap((lines, page) => {
    const nearby = [-2, -1, 1, 2].flatMap((step) => edges[page + step] ?? []);
    const isRepeated = (line: Line): boolean =>
      nearby.some((other) => Math.abs(other.y - line.y) < TOLERANCE && haveSameWords(line, other));
    // Type that is larger than the text's is a heading, such as "Chapter 2".
    const isRunning = (line: Line): boolean =>
      line.size < 1.25 * bodySize && (PAGE_NUMBER.test(line.text) || isRepeated(line));
    const own = rows[page]!;
    const running = new Set(
      [own, own.toReversed()].flatMap((ordered) => runningRows(ordered, isRunning).flat()),
    );
    return lines.filter((line) => !running.has(line));
  });
}

/** The rows at the start of some, as far as they are all running lines and a gap follows them. */
function runningRows(rows: readonly Line[][], isRunning: (line: Line) => boolean): Line[][] {
  let count = 0;
  for (const [at, row] of rows.slice(0, EDGE_ROWS).entries()) {
    if (!row.every(isRunning)) break;
    const [line, next] = [row[0]!, rows[at + 1]?.[0]];
    if (!next || Math.abs(next.y - line.y) > MIN_GAP * line.size) count = at + 1;
  }
  return rows.slice(0, count);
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
