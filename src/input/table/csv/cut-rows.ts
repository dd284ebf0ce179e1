// Calls csv-parse on whole lines that are in memory, so that the caller knows where each row ends and can go
// on from any line. As a stream, csv-parse stops at a bad row, or loses the rows that an unclosed quote swallowed.
import { CsvError, type Options, parse } from "csv-parse/sync";

export interface Dialect {
  delimiter: string;
  /** How many columns there are. Whatever a row has beyond them comes as one more cell. */
  width: number;
}

export interface CutRow {
  cells: string[];
  /** As it is written, with its ending and any blank lines before it. */
  bytes: Buffer;
}

/** How many rows are cut at a time. */
const BATCH = 1000;

/** Thrown to stop csv-parse. */
const ENOUGH = new Error("The rest is not wanted.");

/** The rows at the start of `bytes`, up to the first that breaks RFC 4180 or that is not `isSound`. */
export function cutSoundRows(bytes: Buffer, dialect: Dialect, isSound: (row: CutRow) => boolean): CutRow[] {
  return cut(bytes, dialect, { to: BATCH }, isSound).rows;
}

/**
 * The first row of `bytes`, as people also write them: with spaces around its quotes, or with quotes that are
 * only part of a cell's text. It is `open` if the bytes end within quotes, and `broken` if a quote that spans lines
 * is not closed at the end of a cell.
 */
export function cutLooseRow(bytes: Buffer, dialect: Dialect): CutRow | "open" | "broken" {
  const relaxed = cut(bytes, dialect, { to: 1, relax_quotes: true });
  const row = relaxed.rows[0] ?? { cells: [], bytes };
  // A cell begins with a quote if its text does, if spaces came before the quote, or if csv-parse gave up on the pair.
  if (!relaxed.isOpen && !row.cells.some((cell, at) => at < dialect.width && /^\s*"/.test(cell))) return row;
  for (const trim of [false, true]) {
    const { rows, isOpen } = cut(bytes, dialect, { to: 1, trim });
    if (rows[0] || isOpen) return rows[0] ?? "open";
  }
  if (relaxed.isOpen) return "open";
  return row.cells.some((cell) => /^".*[\r\n]/.test(cell)) ? "broken" : row;
}

function cut(
  bytes: Buffer,
  { delimiter, width }: Dialect,
  options: Pick<Options, "to" | "trim" | "relax_quotes">,
  isSound?: (row: CutRow) => boolean,
): { rows: CutRow[]; isOpen: boolean } {
  const rows: CutRow[] = [];
  let start = 0;
  try {
    parse(bytes, {
      ...options,
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      skip_empty_lines: true,
      ignore_last_delimiters: width + 1,
      on_record(cells: string[], { bytes: end }) {
        const row = { cells, bytes: bytes.subarray(start, end) };
        if (isSound?.(row) === false) throw ENOUGH;
        rows.push(row);
        start = end;
        return null;
      },
    });
  } catch (error) {
    if (error !== ENOUGH && !(error instanceof CsvError)) throw error;
    return { rows, isOpen: error instanceof CsvError && error.code === "CSV_QUOTE_NOT_CLOSED" };
  }
  return { rows, isOpen: false };
}
