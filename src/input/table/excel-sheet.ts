import { DomUtils, parseDocument } from "htmlparser2";
import { readSheet } from "read-excel-file/node";
import { FramespanError } from "../../errors.js";
import { isoOf } from "../../fields/dates.js";
import { type FieldOptions, findField, quoted } from "../../fields/options.js";
import { type OfficeFile, openOfficeFile } from "../isolated/office-file.js";
import { findHeader, HEADER_LINES, namesOf } from "./header.js";
import { type Cell, isBlank } from "./table.js";

export type SheetChoice = Pick<FieldOptions, "sheet" | "textField">;

export interface Sheet {
  /** What to call it in a message. */
  source: string;
  names: string[];
  /** Those under the header that are not empty. */
  rows: { line: number; cells: Cell[] }[];
}

/** The most XML in a workbook, in bytes: about two million cells. */
const MAX_XML = 100_000_000;

/** The most cells in a sheet, empty ones included. */
const MAX_CELLS = 10_000_000;

/** Reads the chosen sheet, or else the first that has the text's column. Undefined if there is only empty space. */
export async function sheetOf(
  bytes: Buffer,
  name: string,
  choice: SheetChoice,
  onNote: (message: string) => void,
): Promise<Sheet | undefined> {
  const file = await openOfficeFile(bytes, name, MAX_XML);
  const all = await sheetsIn(file);
  const hasErrorCells = await surveyCells(file, name);
  const titles = all.map(({ title }) => title);
  const tried =
    choice.sheet === undefined
      ? all.filter(({ isShown }) => isShown).map(({ title }) => title)
      : [chosenTitle(titles, choice.sheet, name)];
  let refusal: FramespanError | undefined;
  for (const title of tried) {
    const grid = (await readSheet(bytes, title, { trim: false, parseNumber })) ?? [];
    const rows = grid.map((cells, at) => ({ line: at + 1, cells: cells.map(cellOf) }));
    const filled = rows.filter(({ cells }) => !cells.every(isBlank));
    if (filled.length === 0) continue;
    const source = all.length > 1 ? `${name} (sheet ${quoted(title)})` : name;
    try {
      const top = filled.slice(0, HEADER_LINES).map(({ line, cells }) => [{ line, names: namesOf(cells) }]);
      const { line, names } = findHeader(top, source, { ...choice, onNote });
      if (tried.length > 1) onNote(`Only ${source} is read. Choose with --sheet among ${listOf(titles)}.`);
      if (hasErrorCells)
        onNote(`${name} has cells with errors, such as #DIV/0! or #N/A. They are read as no value.`);
      return { source, names, rows: filled.filter((row) => row.line > line) };
    } catch (error) {
      if (!(error instanceof FramespanError)) throw error;
      refusal ??= error;
    }
  }
  if (!refusal) return undefined;
  const others = all.length > 1 ? ` Or choose with --sheet among ${listOf(titles)}.` : "";
  throw new FramespanError(refusal.code, refusal.message + others);
}

async function sheetsIn(file: OfficeFile): Promise<{ title: string; isShown: boolean }[]> {
  const xml = await file.text("xl/workbook.xml");
  if (xml === undefined) throw new Error("it has no workbook");
  const { children } = parseDocument(xml, { xmlMode: true });
  return DomUtils.findAll(({ name }) => /(^|:)sheet$/.test(name), children).map(({ attribs }) => ({
    title: attribs.name ?? "",
    isShown: (attribs.state ?? "visible") === "visible",
  }));
}

/** A sheet that is named "2024" comes before the 2,024th. */
function chosenTitle(titles: readonly string[], sheet: string | number, name: string): string {
  const title = (typeof sheet === "string" && findField(titles, sheet)) || titles[Number(sheet) - 1];
  if (title !== undefined) return title;
  throw new FramespanError("INVALID_INPUT", `${name} has no sheet "${sheet}", only ${listOf(titles)}.`);
}

function listOf(titles: readonly string[]): string {
  return titles.map(quoted).join(", ");
}

/**
 * Refuses a sheet with too many cells, and says whether any cell has an error. The library makes every cell up to the
 * last row and column that have a value, and gives one with an error as empty.
 */
async function surveyCells(file: OfficeFile, name: string): Promise<boolean> {
  let hasErrors = false;
  for (const path of file.paths.filter((each) => /^xl\/worksheets\/[^/]+\.xml$/.test(each))) {
    const xml = (await file.text(path))!;
    hasErrors ||= xml.includes(' t="e"');
    let [rows, columns] = [0, 0];
    for (const [, letters, row] of xml.matchAll(/<c r="([A-Z]{1,3})(\d+)"[^<>/]*>/g)) {
      const column = [...letters!].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
      [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
    }
    if (rows * columns <= MAX_CELLS) continue;
    throw new FramespanError(
      "INPUT_TOO_LARGE",
      `${name} has a sheet of ${rows} rows and ${columns} columns, and the limit is ${MAX_CELLS.toLocaleString("en")} cells. Delete any stray cell, or save it as CSV.`,
    );
  }
  return hasErrors;
}

/** An integer that a double would round keeps its digits. */
function parseNumber(text: string): string | number {
  return /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? text : Number(text);
}

function cellOf(value: unknown): Cell {
  if (!(value instanceof Date)) return (value as Cell | null) ?? "";
  // A moment is stored as a fraction of a day, which is seldom exact. A time alone is on Excel's day 0.
  const date = new Date(Math.round(value.getTime() / 1000) * 1000);
  return date.toJSON()?.startsWith("1899-12-30") ? date.toJSON().slice(11, 19) : isoOf(date);
}
