import { printable } from "./pretty.js";
import type { Cell } from "./write-csv.js";

/** Columns for a person at a terminal. Numbers stand to the right, and those with fractions have two places, or four if some are tiny. */
export function textTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const columns = header.map((name, at) => {
    const cells = rows.map((row) => row[at]);
    const isNumeric = cells.some((cell) => typeof cell === "number");
    const fractions = cells.filter((cell) => typeof cell === "number" && !Number.isInteger(cell));
    const places = fractions.some((cell) => Math.abs(Number(cell)) < 0.01) ? 4 : fractions.length > 0 ? 2 : 0;
    const texts = [name, ...cells].map((cell) =>
      typeof cell === "number" ? cell.toFixed(places) : printable(String(cell ?? "")),
    );
    const width = texts.reduce((widest, text) => Math.max(widest, text.length), 0);
    return texts.map((text) => (isNumeric ? text.padStart(width) : text.padEnd(width)));
  });
  return [header, ...rows]
    .map(
      (_, line) =>
        `${columns
          .map((column) => column[line])
          .join("  ")
          .trimEnd()}\n`,
    )
    .join("");
}
