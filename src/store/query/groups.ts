import { FramespanError } from "../../errors.js";
import { quoted } from "../../fields/options.js";
import { joined, raw, type Sql, sql } from "../sql.js";
import { type FieldValue, type Grouping, invalidQuestion } from "./arguments.js";
import type { MetadataEntry } from "./documents.js";
import { expectField, type Field, fieldsOf, summaryOf, typedValue, valuesOf } from "./fields.js";
import { PERIOD_NAMES, type Period, periodsBetween } from "./periods.js";
import { NO_SIZE, SIZE_COLUMNS, type Size } from "./sizes.js";
import type { Reader, Snapshot } from "./snapshot.js";

const MAX_GROUPS = 100_000;

/** A group's value for each grouping, as the store spells it. */
export type GroupKey = (string | null)[];

export interface Groups {
  /** JOIN clauses to put after a table that has `document_key`. They add a column for each grouping. */
  joins: Sql;
  /** The names of those columns. */
  columns: Sql;
  /** Every group, sorted by its values. Periods with no documents are included, unless their grouping skips them. */
  list: { key: GroupKey; group: MetadataEntry[]; size: Size }[];
}

/** The groups that some `sizedDocuments` fall into. */
export async function groupsOf(
  { snapshot, all }: Reader,
  documents: Sql,
  groupBy: readonly Grouping[],
): Promise<Groups> {
  const known = await fieldsOf(snapshot);
  const fields = groupBy.map(({ field }) => expectField(known, field));
  const values = await Promise.all(
    groupBy.map(({ period }, index) => groupValue(snapshot, fields[index]!, period)),
  );
  const names = fields.map((_, index) => raw(`group_${index}`));
  const joins = joined(
    fields.map((field, index) => {
      const rows = sql`document_key, ${values[index]!} AS ${names[index]!} FROM ${valuesOf(snapshot, field)}`;
      return sql`LEFT JOIN (SELECT ${raw(field.isList ? "DISTINCT" : "")} ${rows}) USING (document_key)`;
    }),
    " ",
  );
  const columns = joined(names);
  const found = await all<{ key: GroupKey } & Size>(
    sql`SELECT [${columns}] AS key, ${SIZE_COLUMNS}
      FROM ${documents} ${joins} GROUP BY ${columns} LIMIT ${MAX_GROUPS + 1}`,
  );
  const sizes = new Map(found.map(({ key, ...size }) => [JSON.stringify(key), size]));
  for (const key of withEmptyPeriods(
    found.map((row) => row.key),
    groupBy.findIndex(({ period, skipEmpty }) => period && !skipEmpty),
  )) {
    if (!sizes.has(JSON.stringify(key))) sizes.set(JSON.stringify(key), NO_SIZE);
    if (sizes.size > MAX_GROUPS) {
      throw new FramespanError(
        "INPUT_TOO_LARGE",
        `A count may have at most ${MAX_GROUPS.toLocaleString("en")} groups. Group by fewer fields or a longer period, or give a range.`,
      );
    }
  }
  const list = Array.from(sizes, ([json, size]) => {
    const key: GroupKey = JSON.parse(json);
    const group = fields.map(({ name, type }, index) => {
      const value = key[index] ?? null;
      return {
        field: name,
        value: value === null || groupBy[index]!.period ? value : typedValue(type, value),
      };
    });
    return { key, group, size };
  });
  return { joins, columns, list: list.sort((left, right) => compareGroups(left.group, right.group)) };
}

/** The group of a row of the metadata table: its value, or the name of its period. */
export async function groupValue(snapshot: Snapshot, field: Field, period: Grouping["period"]): Promise<Sql> {
  if (!period) return raw("value");
  if ((await periodsOf(snapshot, field)).includes(period)) return PERIOD_NAMES[period];
  throw invalidQuestion(
    `${quoted(field.name)} cannot be grouped by ${period.toLowerCase()}, since its values are not all dates. Index it with --date-field`,
  );
}

/** The periods that a field can be grouped by, longest first. Numbers of four digits may be years. */
export async function periodsOf(snapshot: Snapshot, field: Field): Promise<Period[]> {
  if (field.type === "date") return Object.keys(PERIOD_NAMES) as Period[];
  if (field.type !== "number") return [];
  const { min, max } = await summaryOf(snapshot, field);
  return Number(min) >= 1000 && Number(max) <= 9999 ? ["DECADE", "YEAR"] : [];
}

/** The keys, and those of the periods between them, for each combination of the other fields' values. `place` is the period's index in a key. */
function* withEmptyPeriods(keys: readonly GroupKey[], place: number): Generator<GroupKey> {
  yield* keys;
  const periods = keys.flatMap((key) => key[place] ?? []).sort();
  if (periods.length === 0) return;
  for (const others of new Set(keys.map((key) => JSON.stringify(key.with(place, null))))) {
    const key: GroupKey = JSON.parse(others);
    for (const period of periodsBetween(periods[0]!, periods.at(-1)!)) yield key.with(place, period);
  }
}

function compareGroups(left: readonly MetadataEntry[], right: readonly MetadataEntry[]): number {
  const place = left.findIndex(({ value }, index) => value !== right[index]!.value);
  const [one, other] = [left[place]?.value, right[place]?.value] as (FieldValue | null)[];
  return place < 0 ? 0 : other === null || (one !== null && one! < other!) ? -1 : 1;
}
