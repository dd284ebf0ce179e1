import { textTable } from "../../output/text-table.js";
import { BYTE_ORDER_MARK, type Cell, csvLines } from "../../output/write-csv.js";
import type { Answer } from "./answer.js";

/** The text of an answer, in pieces. Nothing comes before the first page is there, so a bad question writes nothing. */
export async function* writeAnswer(
  answer: Answer,
  format: "pretty" | "csv" | "jsonl",
): AsyncGenerator<string> {
  const written =
    format === "jsonl"
      ? (item: unknown) => `${JSON.stringify(answer.json(item))}\n`
      : format === "pretty" && answer.pretty;
  if (written) {
    for await (const items of answer.pages) yield items.map(written).join("");
    return;
  }
  const columns = await answer.columns();
  const names = distinct(columns.map(([name]) => name));
  const rowsOf = (items: unknown[]): Cell[][] => items.map((item) => columns.map(([, cell]) => cell(item)));
  if (format === "pretty") {
    const pages: Cell[][][] = [];
    for await (const items of answer.pages) pages.push(rowsOf(items));
    return yield textTable(names, pages.flat());
  }
  let header = BYTE_ORDER_MARK + csvLines([names]);
  for await (const items of answer.pages) {
    yield header + csvLines(rowsOf(items));
    header = "";
  }
  yield header;
}

/** A count may be grouped twice by one field, as by its year and its day. */
function distinct(names: readonly string[]): string[] {
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier > 0 ? `${name}_${earlier + 1}` : name;
  });
}
