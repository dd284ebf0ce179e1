import { stringify } from "csv-stringify/sync";

export type Cell = string | number | boolean | null | undefined;

/** A file that opens with this is read as UTF-8 by Excel. pandas passes over it. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** What a spreadsheet may take for a formula, even after white space (OWASP, "CSV Injection"). */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/**
 * Rows as lines of CSV. A string that could be a formula gets an apostrophe before it; a number stays a number.
 * Cells with a semicolon or a tab are quoted too, since some spreadsheets split at those.
 */
export function csvLines(rows: readonly (readonly Cell[])[]): string {
  return stringify(rows as Cell[][], {
    quoted_match: /[;\t\r\n]/,
    cast: { string: (text) => (FORMULA.test(text) ? `'${text}` : text), boolean: String },
  });
}
