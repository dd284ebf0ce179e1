import { readIsoDate } from "../../fields/dates.js";
import { quoted } from "../../fields/options.js";
import { allOf, anyOf, isIn, raw, type Sql, sql } from "../sql.js";
import { type FieldValue, type Filter, invalidQuestion, type MetadataCondition } from "./arguments.js";
import { expectField, type Field, fieldsOf, valuesOf } from "./fields.js";
import { PERIOD_NAMES, readPeriod } from "./periods.js";
import type { Snapshot } from "./snapshot.js";

/** A condition on a row's document, or undefined if all documents are meant. */
export async function documentCondition(
  snapshot: Snapshot,
  { documentIds, metadata }: Partial<Pick<Filter, "documentIds" | "metadata">>,
): Promise<Sql | undefined> {
  if (!documentIds && !metadata) return undefined;
  const fields = metadata ? await fieldsOf(snapshot) : new Map();
  const conditions = (metadata ?? []).flatMap(({ except, missing, ...condition }) => {
    const field = expectField(fields, condition.field);
    const test = valueTest(field, condition);
    if (missing && test)
      throw invalidQuestion(`${quoted(field.name)} cannot both be missing and have a value`);
    const holders = (own?: Sql): Sql =>
      sql`SELECT document_key FROM ${valuesOf(snapshot, field)} AND ${allOf([own])}`;
    return [
      (test || missing !== undefined) &&
        sql`document_key ${raw(missing ? "NOT IN" : "IN")} (${holders(test)})`,
      except && sql`document_key NOT IN (${holders(valueTest(field, { values: except }))})`,
    ];
  });
  return allOf([documentIds && isIn(raw("document_id"), documentIds), ...conditions]);
}

function valueTest(field: Field, { values, min, max }: Partial<MetadataCondition>): Sql | undefined {
  if (!values && min === undefined && max === undefined) return undefined;
  if (field.type === "number") {
    return allOf([
      values &&
        isIn(
          raw("value"),
          values.flatMap((value) => yearsOf(value) ?? numberOf(field, value)),
        ),
      min !== undefined && sql`number >= ${numberOf(field, min)}::DOUBLE`,
      max !== undefined && sql`number <= ${numberOf(field, max)}::DOUBLE`,
    ]);
  }
  if (field.type === "date") {
    const isAt = (value: FieldValue): Sql =>
      /^[\d-]{10}[T ]/.test(String(value))
        ? sql`value = ${readIsoDate(String(value)) ?? String(value)}`
        : sql`${PERIOD_NAMES[periodOf(field, value).period]} = ${String(value).replace("q", "Q")}`;
    return allOf([
      values && anyOf(values.map(isAt)),
      min !== undefined && sql`date >= ${periodOf(field, min).start}::DATE`,
      max !== undefined && sql`date < ${periodOf(field, max).end}::DATE`,
    ]);
  }
  if (min !== undefined || max !== undefined)
    throw invalidQuestion(
      `${quoted(field.name)} has no range, since its values are not all numbers or all dates`,
    );
  return isIn(
    raw("value"),
    values!.map((value) => (field.type === "boolean" ? String(value).toLowerCase() : String(value))),
  );
}

/** The ten years of a decade such as `1970s`, by which a field of years may be grouped. */
function yearsOf(value: FieldValue): string[] | undefined {
  const [, start] = /^(\d{3})0s$/.exec(String(value)) ?? [];
  return start ? Array.from({ length: 10 }, (_, year) => start + year) : undefined;
}

/** A number as the `value` column spells it. */
function numberOf({ name }: Field, value: FieldValue): string {
  const number = String(value).trim() === "" ? Number.NaN : Number(String(value));
  if (Number.isFinite(number)) return String(number);
  throw invalidQuestion(`${quoted(name)} holds numbers, and ${quoted(String(value))} is not one`);
}

function periodOf({ name }: Field, value: FieldValue): NonNullable<ReturnType<typeof readPeriod>> {
  const period = readPeriod(String(value));
  if (period) return period;
  throw invalidQuestion(
    `${quoted(name)} holds dates, and ${quoted(String(value))} is not one such as 2020s, 2024, 2024-Q1, 2024-03 or 2024-03-05`,
  );
}
