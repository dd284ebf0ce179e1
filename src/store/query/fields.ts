import { fieldKey, quoted } from "../../fields/options.js";
import { isIn, raw, type Sql, sql } from "../sql.js";
import type { FieldType } from "../write/metadata-rows.js";
import { type FieldValue, invalidQuestion } from "./arguments.js";
import type { Reading, Snapshot } from "./snapshot.js";

/** A metadata field. Its type follows from the values that the corpus holds now, whatever order they came in. */
export interface Field {
  name: string;
  /** Files may differ in a name's case. */
  spellings: string[];
  type: FieldType;
  /** Whether some document has several values for it. */
  isList: boolean;
}

export interface FieldSummary {
  documentCount: number;
  valueCount: number;
  min: FieldValue | null;
  max: FieldValue | null;
}

export async function fieldsOf(snapshot: Snapshot): Promise<Field[]> {
  const rows = await snapshot.kept<{ field: string; type: FieldType; items: number }>(
    "fields",
    sql`SELECT field, type, max(item) AS items FROM ${snapshot.table("metadata")} GROUP BY field, type ORDER BY lower(field), field`,
  );
  const fields = new Map<string, Field>();
  for (const { field: name, type, items } of rows) {
    const field = fields.get(fieldKey(name)) ?? { name, spellings: [], type, isList: false };
    fields.set(fieldKey(name), {
      name: field.name,
      spellings: [...field.spellings, name],
      type: field.type === type ? type : "text",
      isList: field.isList || items > 0,
    });
  }
  return [...fields.values()];
}

export function expectField(fields: readonly Field[], name: string): Field {
  const field = fields.find((each) => fieldKey(each.name) === fieldKey(name));
  if (field) return field;
  const known = fields.map((each) => quoted(each.name)).join(", ");
  throw invalidQuestion(`the corpus has no metadata field ${quoted(name)}. It has ${known || "none"}`);
}

/** The rows of one field in the metadata table. A condition may follow, after `AND`. */
export function valuesOf(snapshot: Snapshot, { spellings }: Field): Sql {
  return sql`${snapshot.table("metadata")} WHERE ${isIn(raw("field"), spellings)}`;
}

export function typedValue(type: FieldType, value: string): FieldValue {
  return type === "number" ? Number(value) : type === "boolean" ? value === "true" : value;
}

export async function summaryOf(snapshot: Snapshot, field: Field): Promise<FieldSummary> {
  const ordered = raw({ number: "number", date: "value", text: "NULL", boolean: "NULL" }[field.type]);
  const [summary] = await snapshot.kept<FieldSummary>(
    `summary of ${field.name}`,
    sql`SELECT count(*) FILTER (item = 0)::DOUBLE AS "documentCount", count(DISTINCT value)::DOUBLE AS "valueCount",
      min(${ordered}) AS min, max(${ordered}) AS max FROM ${valuesOf(snapshot, field)}`,
  );
  return summary!;
}

export async function commonestValues({ snapshot, all }: Reading, field: Field, first: number) {
  const rows = await all<{ value: string; documentCount: number }>(
    sql`SELECT value, count(*)::DOUBLE AS "documentCount" FROM ${valuesOf(snapshot, field)}
      GROUP BY value ORDER BY 2 DESC, min(number), value LIMIT ${first}`,
  );
  return rows.map((row) => ({ ...row, value: typedValue(field.type, row.value) }));
}
