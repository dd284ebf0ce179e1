import { FramespanError } from "../../../errors.js";
import type { FieldOptions } from "../../../fields/options.js";
import type { Rereadable } from "../../../files/read-twice.js";
import type { PlacedRecord } from "../../placed-record.js";
import { type Candidate, findHeader, HEADER_LINES, namesOf } from "../header.js";
import { readTable } from "../read-table.js";
import type { Row } from "../table.js";
import { cutLooseRow } from "./cut-rows.js";
import { endOfLine, LineWindow } from "./line-window.js";
import { readRows } from "./rows.js";

const DELIMITERS = [",", ";", "\t", "|"];

/** For a table of one column. No text has this character. */
const NO_DELIMITER = "\0";

/** Excel's way of naming the delimiter, on the first line. */
const SEPARATOR_LINE = /^"?sep=(.)/i;

/** The header is looked for in this many characters, at most. */
const OPENING_LENGTH = 500_000;

/** As many as Excel has. */
const MAX_COLUMNS = 16_384;

interface Header extends Candidate {
  delimiter: string;
  /** Where it ends, in bytes from the start of the text. */
  end: number;
}

/** Streams the rows of CSV or TSV as records. */
export async function* readCsv(
  text: Rereadable,
  source: string,
  options: FieldOptions,
): AsyncGenerator<PlacedRecord> {
  let opening = "";
  for await (const chunk of text()) {
    opening += chunk;
    if (opening.length >= OPENING_LENGTH) break;
  }
  if (opening.trim() === "") return options.onNote?.(`${source} is empty.`);
  const separator = SEPARATOR_LINE.exec(opening)?.[1];
  const named = options.delimiter ?? separator;
  const candidates = candidatesIn(
    Buffer.from(opening.slice(0, OPENING_LENGTH)),
    named ? [named] : DELIMITERS,
  );
  const header = findHeader(candidates, source, options);
  const { names } = header;
  const delimiter = names.length === 1 && !named ? NO_DELIMITER : header.delimiter;

  async function* rows(): AsyncGenerator<Row> {
    const window = new LineWindow(text);
    try {
      await window.skip(header.end);
      // A spreadsheet does not show the line that names the delimiter.
      const firstRow = header.line + (separator ? 0 : 1);
      for await (const { row, ...own } of readRows(window, { delimiter, width: names.length }, firstRow)) {
        const { line } = own;
        const place = `${row === line ? `Line ${line}` : `Row ${row} (line ${line})`} of ${source}`;
        if ("cells" in own) yield { place, ...own };
        else
          yield { place, line, error: new FramespanError(own.error.code, `${place}: ${own.error.message}`) };
      }
    } finally {
      await window.close();
    }
  }
  // A comma as the delimiter implies a decimal point.
  yield* readTable({ source, names, rows, usualMark: delimiter === "," ? "point" : undefined }, options);
}

/** Each line that is not empty, read as a header with each delimiter. */
function* candidatesIn(opening: Buffer, delimiters: readonly string[]): Generator<Header[]> {
  for (let [line, start] = [1, 0]; line <= HEADER_LINES && start < opening.length; line++) {
    const [rest, lineEnd] = [opening.subarray(start), endOfLine(opening, start)];
    const text = opening.toString("utf8", start, lineEnd);
    if (/[^\s,;|"]/.test(text) && !SEPARATOR_LINE.test(text)) {
      yield delimiters.map((delimiter) => {
        const cut = cutLooseRow(rest, { delimiter, width: MAX_COLUMNS });
        if (typeof cut === "string") return { names: namesOf([text]), line, delimiter, end: lineEnd };
        return { names: namesOf(cut.cells), line, delimiter, end: start + cut.bytes.length };
      });
    }
    start = lineEnd;
  }
}
