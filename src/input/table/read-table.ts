import { FramespanError, messageOf } from "../../errors.js";
import { Column } from "../../fields/column.js";
import { distinctNames, type FieldOptions, findField } from "../../fields/options.js";
import { type Line, readLines } from "../../files/read-lines.js";
import type { Rereadable } from "../../files/read-twice.js";
import { type PlacedRecord, unread } from "../placed-record.js";
import { findHeader, HEADER_LINES, type Header, missingColumn } from "./header.js";
import { MAX_ROW_LENGTH, type Row, readRows } from "./rows.js";

/** Streams the rows of CSV or TSV as records. A first pass finds the type of each column. */
export async function* readTable(
  text: Rereadable,
  source: string,
  options: FieldOptions,
): AsyncGenerator<PlacedRecord> {
  const opening: Line[] = [];
  for await (const line of readLines(text(), MAX_ROW_LENGTH)) if (opening.push(line) === HEADER_LINES) break;
  if (opening.every((line) => line.text.trim() === "")) return options.onNote?.(`${source} is empty.`);
  const header = findHeader(opening, source, options);
  const { textAt, idAt, fields } = layoutOf(header, source, options);

  const columns = fields.map(({ name }) => new Column(name, source, options));
  for await (const row of rowsUnder(header, text)) {
    // A row with no text, such as one of totals or of units, has no say in the types.
    if ("problem" in row || repeats(header, row.cells) || !row.cells[textAt]?.trim()) continue;
    for (const [index, { at }] of fields.entries())
      columns[index]!.add({ text: row.cells[at]?.trim() ?? "", line: row.line });
  }
  // A column of ambiguous numbers takes the decimal mark that the other columns prove. Failing that, a comma
  // as the delimiter implies a decimal point.
  const proven = new Set(columns.flatMap((column) => column.provenMark ?? []));
  const usualMark = proven.size === 1 ? [...proven][0] : header.delimiter === "," ? "point" : undefined;
  const readers = columns.map((column) => column.reader(usualMark));

  const shortLines = { first: 0, count: 0 };
  for await (const row of rowsUnder(header, text)) {
    const { line } = row;
    try {
      if ("problem" in row) throw new Error(row.problem);
      const { cells } = row;
      if (repeats(header, cells)) {
        options.onNote?.(`Line ${line} of ${source} repeats the header, and is passed over.`);
        continue;
      }
      if (cells.length <= textAt)
        throw new Error(`The row ends before the column "${header.names[textAt]}".`);
      if (cells.length <= header.names.findLastIndex(Boolean) && shortLines.count++ === 0)
        shortLines.first = line;
      const written = fields.map(({ name, at }) => [name, cells[at]?.trim() ?? ""] as const);
      const values = written.map(([name, cell], index) => [name, readers[index]!(cell)]);
      const metadata = Object.fromEntries(values.filter(([, value]) => value !== undefined));
      const id = cells[idAt]?.trim();
      yield {
        line,
        record: { ...metadata, ...(id && { id }), text: cells[textAt]! },
        cells: { ...Object.fromEntries(written.filter(([, cell]) => cell !== "")), text: cells[textAt]! },
      };
    } catch (error) {
      yield unread(
        line,
        new FramespanError("INVALID_INPUT", `Line ${line} of ${source}: ${messageOf(error)}`),
      );
    }
  }
  if (shortLines.count > 0) {
    options.onNote?.(
      `Line ${shortLines.first} of ${source} has fewer cells than the header (such rows: ${shortLines.count}). The last columns are taken to be empty.`,
    );
  }
}

/** Finds the columns of the text and the id, and names the others as metadata. */
function layoutOf(
  { names }: Header,
  source: string,
  { textField = "text", idField, dateFields = [], onNote }: FieldOptions,
) {
  const placeOf = (name: string): number => names.indexOf(findField(names, name) ?? name);
  for (const [flag, name] of [
    ["--id-field", idField],
    ...dateFields.map((field) => ["--date-field", field]),
  ]) {
    if (name !== undefined && placeOf(name) < 0) throw missingColumn(source, name, flag!, names);
  }
  const [textAt, idAt] = [placeOf(textField), placeOf(idField ?? "id")];
  const places = [...names.keys()].filter(
    (at) => at !== textAt && (at !== idAt || dateFields.some((field) => placeOf(field) === at)),
  );
  const fields = distinctNames(places.map((at) => names[at] || `column_${at + 1}`)).map((name, index) => ({
    name,
    at: places[index]!,
  }));
  for (const { name, at } of fields) {
    if (names[at] && name !== names[at])
      onNote?.(
        `The name of column ${at + 1} of ${source}, "${names[at]}", is taken. It is read as "${name}".`,
      );
  }
  return { textAt, idAt, fields };
}

function rowsUnder({ last, delimiter, names }: Header, text: Rereadable): AsyncGenerator<Row> {
  async function* body(): AsyncGenerator<Line> {
    for await (const line of readLines(text(), MAX_ROW_LENGTH)) if (line.number > last) yield line;
  }
  return readRows(body(), delimiter, names.length);
}

/** Whether a row repeats the header, as happens where files were concatenated. */
function repeats({ names }: Header, cells: readonly string[]): boolean {
  return names.length > 1 && names.every((name, at) => name === cells[at]?.trim());
}
