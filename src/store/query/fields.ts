import { fieldKey, quoted } from "../../fields/options.js";
import { isIn, raw, type Sql, sql, tableOf } from "../sql.js";
import type { FieldType } from "../write/metadata-rows.js";
import { type FieldValue, invalidQuestion } from "./arguments.js";
import type { Reader, Snapshot } from "./snapshot.js";

/** A metadata field. Its type follows from the values that the corpus holds now, whatever order they came in. */
export interface Field {
  name: string;
  type: FieldType;
  /** Whether some document has several values for it. */
  isList: boolean;
}

export interface StoredField extends Field {
  /** Its names in the metadata table, since files may differ in a name's case. */
  spellings: string[];
}

export interface FieldSummary {
  /** How many documents have a value for the field. */
  documentCount: number;
  /** How many distinct values it has. */
  valueCount: number;
  /** Null unless the field holds numbers or dates. */
  min: FieldValue | null;
  max: FieldValue | null;
}

/** The fields of a corpus in alphabetical order, each under its `fieldKey`. */
export type Fields = ReadonlyMap<string, StoredField>;

export function fieldsOf(snapshot: Snapshot): Promise<Fields> {
  return snapshot.cached("fields", async ({ all }) => {
    const rows = await all<{ field: string; type: FieldType; items: number }>(
      sql`SELECT field, type, max(item) AS items FROM ${snapshot.table("metadata")} GROUP BY field, type ORDER BY lower(field), field`,
    );
    const fields = new Map<string, StoredField>();
    for (const { field: name, type, items } of rows) {
      const field = fields.get(fieldKey(name)) ?? { name, spellings: [], type, isList: false };
      fields.set(fieldKey(name), {
        name: field.name,
        spellings: [...new Set([...field.spellings, name])],
        type: field.type === type ? type : "text",
        isList: field.isList || items > 0,
      });
    }
    return fields;
  });
}

export function expectField(fields: Fields, name: string): StoredField {
  const field = fields.get(fieldKey(name));
  if (field) return field;
  const known = Array.from(fields.values(), (each) => quoted(each.name)).join(", ");
  throw invalidQuestion(`the corpus has no metadata field ${quoted(name)}. It has ${known || "none"}`);
}

/** The rows of one field in the metadata table. A condition may follow, after `AND`. */
export function valuesOf(snapshot: Snapshot, { spellings }: StoredField): Sql {
  return sql`${snapshot.table("metadata")} WHERE ${isIn(raw("field"), spellings)}`;
}

export function typedValue(type: FieldType, value: string): FieldValue {
  return type === "number" ? Number(value) : type === "boolean" ? value === "true" : value;
}

/** One pass summarises all the fields, since a pass for each would take time quadratic in their number. */
export async function summaryOf(snapshot: Snapshot, { name, type }: Field): Promise<FieldSummary> {
  const summaries = await snapshot.cached("summaries", async ({ all }) => {
    const spellings = [...(await fieldsOf(snapshot)).values()].flatMap((each) =>
      each.spellings.map((field) => ({ field, name: each.name })),
    );
    const rows = await all<
      { name: string; documentCount: number; valueCount: number } & Record<"number" | "date", FieldValue[]>
    >(
      sql`SELECT name, count(*) FILTER (item = 0)::DOUBLE AS "documentCount", count(DISTINCT value)::DOUBLE AS "valueCount",
        [min(number), max(number)] AS number, [min(value), max(value)] AS date
        FROM ${snapshot.table("metadata")} JOIN ${tableOf(spellings, ["field", "name"])} USING (field) GROUP BY name`,
    );
    return new Map(rows.map((row) => [row.name, row]));
  });
  const { documentCount, valueCount, ...ranges } = summaries.get(name)!;
  const [min = null, max = null] = type === "number" || type === "date" ? ranges[type] : [];
  return { documentCount, valueCount, min, max };
}

export async function commonestValues({ snapshot, all }: Reader, field: StoredField, first: number) {
  const rows = await all<{ value: string; documentCount: number }>(
    sql`SELECT value, count(*)::DOUBLE AS "documentCount" FROM ${valuesOf(snapshot, field)}
      GROUP BY value ORDER BY 2 DESC, min(number), value LIMIT ${first}`,
  );
  return rows.map((row) => ({ ...row, value: typedValue(field.type, row.value) }));
}
