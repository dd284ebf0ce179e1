import { FramespanError } from "../../errors.js";
import { type FieldOptions, findField, quoted } from "../../fields/options.js";
import type { Line } from "../../files/read-lines.js";
import { RowSplitter } from "./rows.js";

/** How far down a file its header is looked for. */
export const HEADER_LINES = 100;

const DELIMITERS = [",", ";", "\t", "|"];

/** Excel's way of naming the delimiter, on the first line. */
const SEPARATOR_LINE = /^"?sep=(.)/i;

export interface Header {
  /** As written, but for white space. Some may be empty or the same. */
  names: string[];
  delimiter: string;
  /** The numbers of its first and last lines. */
  first: number;
  last: number;
}

/**
 * Finds a table's header: the first row that names the text's column. Rows above it are taken as titles, and
 * must have fewer filled cells.
 */
export function findHeader(lines: readonly Line[], source: string, options: FieldOptions): Header {
  const { textField = "text", onNote } = options;
  const named = options.delimiter ?? SEPARATOR_LINE.exec(lines[0]?.text ?? "")?.[1];
  const rows = lines.flatMap(({ text }, index) =>
    text.trim() === "" || SEPARATOR_LINE.test(text)
      ? []
      : (named ? [named] : DELIMITERS).map((delimiter) => rowAt(lines.slice(index), delimiter)),
  );
  const matching = rows.filter(({ names }) => findField(names, textField) !== undefined);
  const header = widest(matching.filter(({ first }) => first === matching[0]!.first));
  if (!header) {
    const likeliest = rows.find(({ names }) => names.filter((name) => name !== "").length > 1) ?? rows[0];
    throw missingColumn(source, textField, "--text-field", likeliest?.names ?? []);
  }
  const titles = rows.filter(({ first }) => first < header.first && /[^\s,;|"]/.test(lines[first - 1]!.text));
  const fullerTitle = titles.find(
    (row) => row.delimiter === header.delimiter && fullness(row) >= fullness(header),
  );
  if (fullerTitle) throw missingColumn(source, textField, "--text-field", fullerTitle.names);
  if (titles.length > 0)
    onNote?.(`${source} has its header on line ${header.first}. The lines above it are passed over.`);
  return header.names.length === 1 && !named ? { ...header, delimiter: "\n" } : header;
}

export function missingColumn(
  source: string,
  name: string,
  flag: string,
  names: readonly string[],
): FramespanError {
  const found = names
    .filter((each) => each !== "")
    .map(quoted)
    .join(", ");
  return new FramespanError(
    "INVALID_INPUT",
    `${source} has no column "${name}". Its header seems to be: ${found}. Name one of those with ${flag}.`,
  );
}

/**
 * How many cells of a row are filled. The first always counts, since pandas and R leave the name of their
 * index empty.
 */
function fullness({ names }: Header): number {
  return names.filter((name, at) => name !== "" || at === 0).length;
}

function widest(rows: readonly Header[]): Header | undefined {
  return rows.toSorted((left, right) => right.names.length - left.names.length)[0];
}

function rowAt(lines: readonly Line[], delimiter: string): Header {
  const splitter = new RowSplitter(delimiter);
  const last = lines.find(({ text }) => splitter.feed(text) !== "open") ?? lines[0]!;
  const names = splitter.cells.map((cell) => cell.replace(/\s+/g, " ").trim());
  return { names, delimiter, first: lines[0]!.number, last: last.number };
}
