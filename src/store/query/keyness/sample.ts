// The two groups of a comparison, as sampled units: documents, or all the documents that share a value of some field.
import { quoted } from "../../../fields/options.js";
import { raw, type Sql, sql } from "../../sql.js";
import type { Exposure } from "../../statistics/intervals.js";
import { type Checked, type FieldValue, invalidQuestion } from "../arguments.js";
import { documentCondition } from "../document-filter.js";
import { expectField, fieldsOf, type StoredField, valuesOf } from "../fields.js";
import { groupValue } from "../groups.js";
import { readPeriod } from "../periods.js";
import { sizedDocuments } from "../sizes.js";
import type { Reader } from "../snapshot.js";
import { knownIn } from "../typed-words.js";

export interface Sample {
  /** A row for each document that has words: its `document_key`, `words`, `side` (0 for `a`) and `unit`. */
  table: Sql;
  sides: [Side, Side];
  /** How many documents are left out because they are in both groups. */
  shared: number;
}

export interface Side extends Exposure {
  documents: number;
}

/** The `side` of a document that is in both groups. */
const BOTH = 2;

/** Lends the sample of a question. The units of a side are numbered from 0, in an order that is as good as random. */
export async function withSample<T>(
  reader: Reader,
  question: Checked<"keyness">,
  documents: Sql | undefined,
  use: (sample: Sample) => Promise<T>,
): Promise<T> {
  const { snapshot } = reader;
  const fields = await fieldsOf(snapshot);
  const unit = question.unit === undefined ? undefined : expectField(fields, question.unit);
  if (unit?.isList)
    throw invalidQuestion(
      `${quoted(unit.name)} cannot give the units, since a document has several values for it`,
    );
  const inA = await isInGroup(reader, question, question.a);
  const hasField = { metadata: [{ field: question.field, missing: false, ...NO_TEST }] };
  const side = question.b
    ? sql`${inA}::INTEGER + 2 * ${await isInGroup(reader, question, question.b)}::INTEGER - 1`
    : sql`CASE WHEN ${inA} THEN 0 WHEN ${(await documentCondition(snapshot, hasField))!} THEN 1 ELSE -1 END`;
  const [draw, units] = unit
    ? [
        raw("coalesce(hash(value), hash(document_id, 0))"),
        sql`LEFT JOIN (SELECT document_key, value FROM ${valuesOf(snapshot, unit)}) USING (document_key)`,
      ]
    : [raw("hash(document_id)"), raw("")];
  const sided = sql`SELECT document_key, word_count::DOUBLE AS words, ${draw} AS draw, ${side} AS side
    FROM ${sizedDocuments(snapshot, documents)} ${units} WHERE word_count > 0`;
  const numbered = sql`SELECT *, dense_rank() OVER (PARTITION BY side ORDER BY draw) - 1 AS unit FROM (${sided}) WHERE side >= 0`;
  return reader.withTable(numbered, async (all) => {
    const table = sql`(FROM ${all} WHERE side < ${raw(String(BOTH))})`;
    const byUnit = unit
      ? sql`SELECT side, count(*) AS documents, sum(words) AS words FROM ${all} GROUP BY side, unit`
      : sql`SELECT side, 1 AS documents, words FROM ${all}`;
    const [sizes, split] = await Promise.all([
      reader.all<
        Side & { side: number }
      >(sql`SELECT side, count(*)::DOUBLE AS units, sum(documents)::DOUBLE AS documents,
          sum(words) AS words, sum(words * words) AS "squaredWords"
        FROM (${byUnit}) GROUP BY side`),
      unit
        ? reader.all(sql`SELECT draw FROM ${table} GROUP BY draw HAVING min(side) < max(side) LIMIT 1`)
        : [],
    ]);
    const sizeOf = (side: number): Side | undefined => sizes.find((each) => each.side === side);
    for (const [side, name] of ["a", "b"].entries()) {
      if (!sizeOf(side)) throw invalidQuestion(`no document that has words is in group ${name} alone`);
    }
    if (split.length > 0)
      throw invalidQuestion(
        `a value of ${quoted(unit!.name)} has documents in both groups, so that field cannot give the units`,
      );
    return use({ table, sides: [sizeOf(0)!, sizeOf(1)!], shared: sizeOf(BOTH)?.documents ?? 0 });
  });
}

const NO_TEST = { values: undefined, except: undefined, min: undefined, max: undefined };

async function isInGroup(
  reader: Reader,
  { field, period }: Checked<"keyness">,
  values: FieldValue[],
): Promise<Sql> {
  const { snapshot } = reader;
  const stored = expectField(await fieldsOf(snapshot), field);
  if (!period) {
    if (stored.type === "text") await expectValues(reader, stored, values.map(String));
    return (await documentCondition(snapshot, {
      metadata: [{ field, ...NO_TEST, values, missing: undefined }],
    }))!;
  }
  const names = values.map((value) => String(value).replace("-q", "-Q"));
  const mistyped = names.find((name) => readPeriod(name)?.period !== period);
  if (mistyped !== undefined)
    throw invalidQuestion(
      `${quoted(mistyped)} is no ${period.toLowerCase()}. Periods are written 2020s, 2024, 2024-Q1, 2024-03 and 2024-03-05`,
    );
  // Naming a period is slow, so it is done once for each value, and not for each document.
  const periods = sql`(WITH own AS MATERIALIZED (SELECT DISTINCT value, date, number FROM ${valuesOf(snapshot, stored)})
    SELECT value FROM own WHERE list_contains(${names}, ${await groupValue(snapshot, stored, period)}))`;
  return sql`(document_key IN (SELECT document_key FROM ${valuesOf(snapshot, stored)} AND value IN ${periods}))`;
}

/** The documents of a mistyped value would be missing from their group, and might even be counted in the other. */
async function expectValues(reader: Reader, field: StoredField, values: string[]): Promise<void> {
  const known = await knownIn(reader, sql`SELECT value FROM ${valuesOf(reader.snapshot, field)}`, values);
  const unknown = values.find((value) => !known.has(value));
  if (unknown !== undefined)
    throw invalidQuestion(
      `no document has ${quoted(unknown)} as its ${quoted(field.name)}. Values match with their case`,
    );
}
