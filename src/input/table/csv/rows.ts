import { FramespanError } from "../../../errors.js";
import { megabytes } from "../../../files/expansion.js";
import { isBlank } from "../table.js";
import { type CutRow, cutLooseRow, cutSoundRows, type Dialect } from "./cut-rows.js";
import { endOfLine, type LineWindow, MAX_ROW_LENGTH } from "./line-window.js";

type Outcome = { cells: string[] } | { error: FramespanError };

/** `row` counts as a spreadsheet does: a blank line is a row, and a cell with line breaks is in one. */
export type CsvRow = { line: number; row: number } & Outcome;

const UNCLOSED = new FramespanError(
  "INVALID_INPUT",
  'A quote is opened and not closed. Close it, and double any quote within a cell ("").',
);

const TOO_LONG = new FramespanError("INPUT_TOO_LARGE", `The row has more than ${megabytes(MAX_ROW_LENGTH)}.`);

/**
 * Streams the rows in a window, skipping empty ones. An unclosed quote fails only its own line: the lines that it
 * swallowed are read again.
 *
 * @param firstRow The spreadsheet's number for the window's first line.
 */
export async function* readRows(
  window: LineWindow,
  dialect: Dialect,
  firstRow: number,
): AsyncGenerator<CsvRow> {
  let row = firstRow;
  // Bad rows come in runs, and each failed try at cutting costs as much as dozens of rows.
  let hasFailed = false;
  while (await window.fill()) {
    row += window.takeBlankLines();
    if (window.bytes.length === 0) continue;
    // Only a block's first line can be longer than a chunk of the file.
    const isTooLong = endOfLine(window.bytes) > MAX_ROW_LENGTH;
    const sound: CutRow[] =
      isTooLong || hasFailed ? [] : cutSoundRows(window.bytes, dialect, (cut) => isSound(cut, dialect));
    for (const { cells, bytes } of sound) {
      const left = window.bytes.length - bytes.length;
      row += window.takeBlankLines();
      const place = { line: window.line, row: row++ };
      window.take(window.bytes.length - left);
      const own = cells.slice(0, dialect.width);
      if (!own.every(isBlank)) yield { ...place, cells: own };
    }
    if (sound.length > 0) continue;
    const place = { line: window.line, row: row++ };
    if (isTooLong) window.take(endOfLine(window.bytes));
    const outcome = isTooLong ? { error: TOO_LONG } : await takeOddRow(window, dialect);
    hasFailed = "error" in outcome;
    if ("error" in outcome || !outcome.cells.every(isBlank)) yield { ...place, ...outcome };
  }
}

/** Takes a row that breaks the rules, or that goes on past the window. */
async function takeOddRow(window: LineWindow, dialect: Dialect): Promise<Outcome> {
  const { delimiter, width } = dialect;
  let cut = cutLooseRow(window.bytes, dialect);
  while (cut === "open") {
    const found = await readToClosingQuote(window, delimiter);
    if (found === "too long") return { error: TOO_LONG };
    cut = found === "closed" ? cutLooseRow(window.bytes, dialect) : "broken";
  }
  const lineLength = endOfLine(window.bytes);
  if (cut !== "broken" && (isSound(cut, dialect) || cut.bytes.length <= lineLength)) {
    window.take(cut.bytes.length);
    const excess = excessOf(cut.cells, dialect);
    if (!excess) return { cells: cut.cells.slice(0, width) };
    const count = width + 1 + excess.length - excess.replaceAll(delimiter, "").length;
    const advice = `Put quotes around a cell that holds ${JSON.stringify(delimiter)}, and double any quote within it ("").`;
    const message = `The row has ${count} cells, but the header has ${width}. ${advice}`;
    return { error: new FramespanError("INVALID_INPUT", message) };
  }
  // Many programs write tab-separated files with no quoting at all.
  const plain = window.bytes
    .toString("utf8", 0, lineLength)
    .replace(/[\r\n]+$/, "")
    .split("\t", width + 1);
  window.take(lineLength);
  return delimiter === "\t" && plain.length === width ? { cells: plain } : { error: UNCLOSED };
}

/**
 * Reads on from a window that ends within quotes, until a quote that is not doubled. Past the limit it keeps
 * nothing. If that quote then ends a cell the row is too long, and is taken. Otherwise the first quote was a stray one.
 */
async function readToClosingQuote(
  window: LineWindow,
  delimiter: string,
): Promise<"closed" | "unclosed" | "too long"> {
  const blocks: Buffer[] = [];
  let length = window.bytes.length;
  let block = await window.read();
  for (; block; block = await window.read()) {
    length += block.length;
    if (length <= MAX_ROW_LENGTH) blocks.push(block);
    if (closingQuoteIn(block) >= 0) break;
  }
  if (length <= MAX_ROW_LENGTH) {
    window.append(blocks);
    return block ? "closed" : "unclosed";
  }
  const quote = block ? closingQuoteIn(block) : 0;
  const after = block?.toString("utf8", quote + 1, quote + 2);
  const end = block && length - block.length + endOfLine(block, quote);
  await window.rewind();
  if (end === undefined || !["", "\r", "\n", delimiter].includes(after!)) return "unclosed";
  await window.skip(end);
  return "too long";
}

/** The place of the first quote that is not one of a pair, or -1. */
function closingQuoteIn(bytes: Buffer): number {
  let quote = bytes.indexOf('"');
  while (quote >= 0 && bytes[quote + 1] === bytes[quote]) quote = bytes.indexOf('"', quote + 2);
  return quote;
}

/** What a row has beyond its last column, unless that is only empty cells. */
function excessOf(cells: readonly string[], { delimiter, width }: Dialect): string | undefined {
  const excess = cells[width];
  return excess?.replaceAll(delimiter, "").replaceAll('""', "").trim() ? excess : undefined;
}

function isSound({ cells, bytes }: CutRow, dialect: Dialect): boolean {
  if (excessOf(cells, dialect)) return false;
  if (dialect.delimiter !== "\t" || !cells.some((cell) => /[\r\n]/.test(cell))) return true;
  return !areWholeRows(
    bytes
      .toString()
      .replace(/^[\r\n]+/, "")
      .split(/\r\n?|\n/),
    dialect.width,
  );
}

/**
 * Whether lines that two quotes would join are each a row of tab-separated cells. A tab within a cell is far rarer
 * than a quotation that spans rows, unless it indents a paragraph.
 */
function areWholeRows(lines: readonly string[], width: number): boolean {
  return (
    lines.slice(1).some((line) => /^[^\t]+\t/.test(line)) &&
    lines.every((line) => line.trim() === "" || line.split("\t").length === width)
  );
}
