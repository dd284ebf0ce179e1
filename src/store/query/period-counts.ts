import { allOf, joined, sql } from "../sql.js";
import type { Filter } from "./arguments.js";
import { documentCondition } from "./document-filter.js";
import { expectField, fieldsOf, valuesOf } from "./fields.js";
import { periodsOf } from "./groups.js";
import { PERIOD_NAMES, type Period } from "./periods.js";
import type { Reader } from "./snapshot.js";

export interface PeriodCount {
  period: Period;
  count: number;
}

/** For each kind of period that a field can be grouped by, how many hold some of the documents. A chart chooses its period by these. */
export async function periodCountsOf(
  { snapshot, all }: Reader,
  name: string,
  where: Filter,
): Promise<PeriodCount[]> {
  const field = expectField(await fieldsOf(snapshot), name);
  const periods = await periodsOf(snapshot, field);
  if (periods.length === 0) return [];
  const counts = periods.map((period) => sql`count(DISTINCT ${PERIOD_NAMES[period]})::DOUBLE`);
  const [row] = await all<{ counts: number[] }>(
    sql`SELECT [${joined(counts)}] AS counts FROM ${valuesOf(snapshot, field)} AND ${allOf([await documentCondition(snapshot, where)])}`,
  );
  return periods.map((period, at) => ({ period, count: row!.counts[at]! }));
}
