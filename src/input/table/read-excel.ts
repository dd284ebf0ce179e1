import type { FieldOptions } from "../../fields/options.js";
import { readWhole } from "../isolated/read-whole.js";
import { runIsolated } from "../isolated/run-isolated.js";
import type { PlacedRecord } from "../placed-record.js";
import { readTable } from "./read-table.js";

/** Streams the rows of one sheet of an Excel workbook as records. */
export async function* readExcel(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  options: FieldOptions,
): AsyncGenerator<PlacedRecord> {
  const content = await readWhole("xlsx", chunks, name);
  const choice = { sheet: options.sheet, textField: options.textField };
  const sheet = await runIsolated({ format: "xlsx", content, name, choice }, options.onNote);
  if (!sheet) return options.onNote?.(`${name} is empty.`);
  const { source, names } = sheet;
  function* rows() {
    for (const { line, cells } of sheet!.rows) yield { line, place: `Row ${line} of ${source}`, cells };
  }
  yield* readTable({ source, names, rows, usualMark: undefined }, options);
}
