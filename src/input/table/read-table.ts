import { FramespanError, messageOf } from "../../errors.js";
import { type CellReader, Column } from "../../fields/column.js";
import { type FieldOptions, joinTexts, quoted } from "../../fields/options.js";
import { type PlacedRecord, unread } from "../placed-record.js";
import { Tally } from "../tally.js";
import { type Layout, layoutOf } from "./layout.js";
import { type Cell, isBlank, type Table, textOf } from "./table.js";

/** Streams the rows of a table as records. A first pass finds the type of each column. */
export async function* readTable(table: Table, options: FieldOptions): AsyncGenerator<PlacedRecord> {
  const { names } = table;
  const layout = layoutOf(table, options);
  const { textsAt, idAt, fields } = layout;
  const readers = await readersOf(table, layout, options);
  const shortRows = new Tally("rows");
  const dropped = fields.map(() => new Tally("cells"));

  function recordOf(cells: readonly Cell[], place: string): Pick<PlacedRecord, "record" | "cells"> {
    if (textsAt.every((at) => at >= cells.length))
      throw new Error(`The row ends before the column "${names[textsAt[0]!]}".`);
    if (cells.length <= names.findLastIndex(Boolean))
      shortRows.add(() => `${place} has fewer cells than the header`);
    const written: [string, string][] = [];
    const metadata: [string, Cell][] = [];
    for (const [index, { name, at }] of fields.entries()) {
      const [cell, text] = [cells[at], textOf(cells[at]).trim()];
      if (text === "") continue;
      const value = typeof cell === "object" ? cell : readers[index]!(typeof cell === "number" ? cell : text);
      if (value !== undefined) metadata.push([name, value]);
      else dropped[index]!.add(() => `${place}: ${quoted(text)} in "${name}" is not of the column's type`);
      written.push([name, withPlainBreaks(text)]);
    }
    const id = textOf(cells[idAt]).trim();
    const text = joinTexts(textsAt.map((at) => textOf(cells[at])));
    return {
      record: { ...(id && { id }), ...Object.fromEntries(metadata), text },
      cells: { ...Object.fromEntries(written), text: withPlainBreaks(text) },
    };
  }

  for await (const row of table.rows()) {
    const { line, place } = row;
    if ("error" in row) {
      yield unread(line, row.error);
    } else if (repeats(names, row.cells)) {
      options.onNote?.(`${place} repeats the header, and is passed over.`);
    } else {
      try {
        yield { line, place, ...recordOf(row.cells, place) };
      } catch (error) {
        yield unread(line, new FramespanError("INVALID_INPUT", `${place}: ${messageOf(error)}`));
      }
    }
  }
  shortRows.report(options.onNote, "The last columns are taken to be empty.");
  for (const tally of dropped) tally.report(options.onNote, "They are read as no value.");
}

/** The reader of each field's cells. */
async function readersOf(table: Table, layout: Layout, options: FieldOptions): Promise<CellReader[]> {
  const columns = layout.fields.map(({ name, at }) => ({ at, column: new Column(name, options) }));
  async function survey(some: typeof columns, step: "add" | "compare"): Promise<void> {
    if (some.length === 0) return;
    for await (const row of table.rows()) {
      if ("error" in row || repeats(table.names, row.cells)) continue;
      const { cells, place } = row;
      // A row with no text, such as one of totals or of units, has no say in the types.
      if (layout.textsAt.every((at) => isBlank(cells[at]))) continue;
      for (const { at, column } of some)
        column[step]({ text: textOf(cells[at]).trim(), place }, typeof cells[at] === "number");
    }
  }
  await survey(columns, "add");
  await survey(
    columns.filter(({ column }) => column.needsSecondPass),
    "compare",
  );
  // A column of ambiguous numbers takes the decimal mark that the other columns prove.
  const proven = new Set(columns.flatMap(({ column }) => column.provenMark ?? []));
  return columns.map(({ column }) => column.reader(proven.size === 1 ? [...proven][0] : table.usualMark));
}

/** Whether a row repeats the header, as happens where files were concatenated. */
function repeats(names: readonly string[], cells: readonly Cell[]): boolean {
  return names.length > 1 && names.every((name, at) => name === textOf(cells[at]).trim());
}

/** A row keeps its id when its file is saved again with other line endings. */
function withPlainBreaks(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
