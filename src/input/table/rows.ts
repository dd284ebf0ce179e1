import type { Line } from "../../files/read-lines.js";
import { MAX_TEXT_LENGTH } from "../../parser/input.js";

/** Room for the longest text, its doubled quotes and its other cells. */
export const MAX_ROW_LENGTH = 2 * MAX_TEXT_LENGTH;

export type Row = { line: number; cells: string[] } | { line: number; problem: string };

/** Splits one row of RFC 4180, a line at a time. A quote that cannot be one of a pair is a character like any other. */
export class RowSplitter {
  readonly cells: string[] = [];
  /** The start of a quoted cell that began on an earlier line. */
  #carried: string | undefined;

  /** @param delimiter A line break for a table of one column. */
  constructor(private readonly delimiter: string) {}

  /**
   * Takes the row's next line. It returns `open` if a quoted cell continues on the line after, and `broken`
   * if a quote opened on an earlier line is not closed at the end of a cell.
   */
  feed(line: string): "done" | "open" | "broken" {
    for (let start = 0; start <= line.length; ) {
      let end = this.#endOfCell(line, start);
      let cell = line.slice(start, end);
      if (this.#carried !== undefined || /^ *"/.test(cell)) {
        const from = this.#carried === undefined ? line.indexOf('"', start) + 1 : start;
        let quote = line.indexOf('"', from);
        while (quote >= 0 && line[quote + 1] === '"') quote = line.indexOf('"', quote + 2);
        const inner =
          (this.#carried ?? "") + line.slice(from, quote < 0 ? undefined : quote).replaceAll('""', '"');
        if (quote < 0) {
          this.#carried = `${inner}\n`;
          return "open";
        }
        const after = this.#endOfCell(line, quote);
        if (line.slice(quote + 1, after).trim() === "") [cell, end] = [inner, after];
        else if (this.#carried !== undefined) return "broken";
        this.#carried = undefined;
      }
      this.cells.push(cell);
      start = end + 1;
    }
    return "done";
  }

  #endOfCell(line: string, from: number): number {
    const end = line.indexOf(this.delimiter, from);
    return end < 0 ? line.length : end;
  }
}

/**
 * Streams the rows of a table that has `width` columns, skipping empty ones. An unclosed quote fails only its
 * own line: the lines that it swallowed are read again, which CSV libraries cannot do.
 */
export async function* readRows(
  lines: AsyncIterator<Line>,
  delimiter: string,
  width: number,
): AsyncGenerator<Row> {
  const again: Line[] = [];
  const next = async (): Promise<Line | undefined> => again.pop() ?? (await lines.next()).value;
  for (let first = await next(); first; first = await next()) {
    const line = first.number;
    if (first.text.length > MAX_ROW_LENGTH) {
      yield { line, problem: `The row has more than ${MAX_ROW_LENGTH.toLocaleString("en")} characters.` };
      continue;
    }
    const splitter = new RowSplitter(delimiter);
    const swallowed: Line[] = [];
    let state = splitter.feed(first.text);
    // Giving up at the last column keeps lines that each close a quote and open another from being read without end.
    const mayGoOn = (): boolean => state === "open" && splitter.cells.length < width;
    for (let length = 0; mayGoOn() && length <= MAX_ROW_LENGTH; ) {
      const following = await next();
      if (!following) break;
      swallowed.push(following);
      length += following.text.length + 1;
      state = splitter.feed(following.text);
    }
    const { cells } = splitter;
    const isWide = cells.slice(width).some((cell) => cell.trim() !== "");
    const isUnquoted = delimiter === "\t" && areWholeRows(first, swallowed, width);
    if (state !== "done" || (isWide && swallowed.length > 0) || isUnquoted) {
      while (swallowed.length > 0) again.push(swallowed.pop()!);
      // Many programs write tab-separated files with no quoting at all.
      const plain = first.text.split("\t");
      if (delimiter === "\t" && plain.length === width) yield { line, cells: plain };
      else
        yield {
          line,
          problem: 'A quote is opened and not closed. Close it, and double any quote within a cell ("").',
        };
    } else if (isWide) {
      const advice = `Put quotes around a cell that holds ${JSON.stringify(delimiter)}, and double any quote within it ("").`;
      yield { line, problem: `The row has ${cells.length} cells, but the header has ${width}. ${advice}` };
    } else if (cells.some((cell) => cell.trim() !== "")) {
      yield { line, cells };
    }
  }
}

/**
 * Whether lines that two quotes would join are each a row of tab-separated cells. A tab within a cell is far rarer
 * than a quotation that spans rows, unless it indents a paragraph.
 */
function areWholeRows(first: Line, others: readonly Line[], width: number): boolean {
  return (
    others.some(({ text }) => /^[^\t]+\t/.test(text)) &&
    [first, ...others].every(({ text }) => text.trim() === "" || text.split("\t").length === width)
  );
}
