import type { FramespanError } from "../../errors.js";
import type { DecimalMark } from "../../fields/numbers.js";

/** A cell as its file holds it. An empty one is "", a date is ISO 8601, and only Parquet has lists and objects. */
export type Cell = string | number | boolean | object;

export type Row = {
  /** Its line in a text, or its number in a sheet. */
  line: number;
  /** Such as "Row 3 of a.xlsx". */
  place: string;
} & ({ cells: readonly Cell[] } | { error: FramespanError });

/** What CSV, Excel and Parquet have in common. */
export interface Table {
  source: string;
  /** The columns' names as written, but for white space. Some may be empty or the same. */
  names: string[];
  /** The rows under the header that are not empty, from the first, each time it is called. */
  rows(): AsyncIterable<Row> | Iterable<Row>;
  /** The decimal mark that the kind of file implies, if any. */
  usualMark: DecimalMark | undefined;
}

export function textOf(cell: Cell | undefined = ""): string {
  return typeof cell === "object" ? JSON.stringify(cell) : String(cell);
}

export function isBlank(cell: Cell | undefined): boolean {
  return textOf(cell).trim() === "";
}
