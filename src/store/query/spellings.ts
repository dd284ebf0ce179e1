import { allOf, isIn, raw, type Sql, sql } from "../sql.js";
import type { Reader } from "./snapshot.js";

export interface NameTally {
  name: string;
  count: number;
}

/** Binding more keys than this to a statement would block the event loop. */
export const MAX_BOUND_KEYS = 5000;

/** Of some groups of rows, each with its size `n`, the value of the largest. A tie goes to the fuller value. */
function commonest(column: string): Sql {
  return raw(`first(${column} ORDER BY n DESC, length(${column}) DESC, ${column})`);
}

/** The commonest value of a column for each of some keys of names, among rows that have `name_key`. */
export async function commonestByKey(
  { all }: Reader,
  rows: Sql,
  column: "name" | "type",
  keys: readonly string[],
) {
  const isWanted = allOf([keys.length <= MAX_BOUND_KEYS && isIn(raw("name_key"), keys)]);
  const found = await all<{
    key: string;
    value: string;
  }>(sql`SELECT name_key AS key, ${commonest(column)} AS value
    FROM (SELECT name_key, ${raw(column)}, count(*) AS n FROM ${rows} WHERE ${isWanted} GROUP BY ALL) GROUP BY name_key`);
  return new Map(found.map(({ key, value }) => [key, value]));
}

/** For each `owner` of some fillers, their `most` commonest names. */
export async function commonestNames(
  { all }: Reader,
  fillers: Sql,
  most: number,
): Promise<Map<string, NameTally[]>> {
  const found = await all<NameTally & { owner: string }>(sql`FROM (
      SELECT owner, ${commonest("name")} AS name, sum(n)::DOUBLE AS count
      FROM (SELECT owner, name_key, name, count(*) AS n FROM ${fillers} GROUP BY ALL) GROUP BY owner, name_key)
    QUALIFY row_number() OVER (PARTITION BY owner ORDER BY count DESC, name) <= ${most} ORDER BY count DESC, name`);
  const names = new Map<string, NameTally[]>();
  for (const { owner, ...name } of found) names.set(owner, [...(names.get(owner) ?? []), name]);
  return names;
}
