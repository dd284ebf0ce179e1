import { readIsoDate } from "../../fields/dates.js";
import { type FieldOptions, fieldKey, isNamedIn } from "../../fields/options.js";

export type FieldType = "text" | "number" | "date" | "boolean";

export interface MetadataRow {
  field: string;
  /** Its place among the values of its field in its document. */
  item: number;
  type: FieldType;
  value: string;
  number?: number;
  date?: string;
}

const MAX_DEPTH = 4;

/** The values that queries can reach. Nested objects give names such as `author.name`, and a list gives each of its distinct items. */
export function metadataRows(
  metadata: object,
  options: Pick<FieldOptions, "dateFields" | "stringFields">,
): MetadataRow[] {
  const rows: MetadataRow[] = [];
  const seen = new Map<string, Set<string>>();
  function add(field: string, given: unknown): void {
    if (given === null || given === "" || typeof given === "object") return;
    const row = typed(field, given);
    const values = seen.get(fieldKey(field)) ?? new Set();
    if (values.has(row.value)) return;
    rows.push({ field, item: values.size, ...row });
    seen.set(fieldKey(field), values.add(row.value));
  }
  function typed(field: string, given: unknown): Omit<MetadataRow, "field" | "item"> {
    const value = String(given);
    if (isNamedIn(options.stringFields, field)) return { type: "text", value };
    if (typeof given === "number") return { type: "number", value, number: given };
    if (typeof given === "boolean") return { type: "boolean", value };
    const iso = readIsoDate(value, isNamedIn(options.dateFields, field));
    return iso ? { type: "date", value: iso, date: `${iso}-01-01`.slice(0, 10) } : { type: "text", value };
  }
  function walk(object: object, prefix: string, depth: number): void {
    for (const [key, value] of Object.entries(object)) {
      if (Array.isArray(value)) for (const item of value) add(prefix + key, item);
      else if (typeof value !== "object" || value === null) add(prefix + key, value ?? null);
      else if (depth < MAX_DEPTH) walk(value, `${prefix}${key}.`, depth + 1);
    }
  }
  walk(metadata, "", 1);
  return rows;
}
