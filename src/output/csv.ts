import { findField } from "../fields/options.js";
import { codePointOffsets } from "../text/code-points.js";
import { CSV_TABLES } from "./csv-tables.js";
import type { Output, OutputOptions } from "./output.js";
import { BYTE_ORDER_MARK, type Cell, csvLines } from "./write-csv.js";

/** One of the `CSV_TABLES`, with each record's id and metadata in its rows. */
export function csvOutput(options: OutputOptions): Output {
  const { offsets, columns, table: name = "frames" } = options;
  const table = CSV_TABLES[name](options);
  const about = ["metadata", ...columns.map((column) => `metadata.${column}`)];
  let rowsOf: ReturnType<typeof table.open>;
  return {
    opening: BYTE_ORDER_MARK + csvLines([["document_id", ...table.own, ...about, ...table.trailing]]),
    *write(part) {
      if ("error" in part) return;
      const { id, text, metadata } = part.record;
      if (part.opens)
        rowsOf = table.open(offsets === "codepoints" ? codePointOffsets(text) : (offset) => offset);
      const cells = metadataCells(metadata, columns);
      for (const { own, trailing } of rowsOf(part)) yield csvLines([[id, ...own, ...cells, ...trailing]]);
    },
  };
}

/**
 * The cells of a record's metadata. The header is written before later records show their keys, so apart from
 * the columns asked for, all metadata goes in one JSON cell.
 */
function metadataCells(metadata: Record<string, unknown>, columns: readonly string[]): Cell[] {
  const keys = Object.keys(metadata);
  const values = columns.map((name) => {
    const key = findField(keys, name);
    return key === undefined ? null : metadata[key];
  });
  return [keys.length > 0 ? metadata : null, ...values].map((value) =>
    typeof value === "object" && value !== null ? JSON.stringify(value) : (value as Cell),
  );
}
