import { readDate } from "../../fields/dates.js";
import { raw, type Sql } from "../sql.js";
import type { Grouping } from "./arguments.js";

export type Period = NonNullable<Grouping["period"]>;

/** The name of a date's period, from its ISO 8601 `value`. A date that names only its year is in no month. */
export const PERIOD_NAMES: Record<Period, Sql> = {
  DECADE: raw("(left(value, 3) || '0s')"),
  YEAR: raw("left(value, 4)"),
  QUARTER: raw("if(length(value) >= 7, left(value, 4) || '-Q' || quarter(date), NULL)"),
  MONTH: raw("if(length(value) >= 7, left(value, 7), NULL)"),
  DAY: raw("if(length(value) >= 10, left(value, 10), NULL)"),
};

const MONTHS_IN = { DECADE: 120, YEAR: 12, QUARTER: 3, MONTH: 1 };

/** The kind of a period such as `2024-Q1`, its first day, and the first day after it. */
export function readPeriod(name: string): { period: Period; start: string; end: string } | undefined {
  const [, year, quarter] = /^(\d{4})-Q([1-4])$/i.exec(name) ?? [];
  const [, decade] = /^(\d{3}0)s$/.exec(name) ?? [];
  const date = year ? `${year}-${String(3 * Number(quarter) - 2).padStart(2, "0")}` : (decade ?? name);
  if (!/^\d{4}(-\d\d){0,2}$/.test(date) || !(date.length === 4 || readDate(date, "ymd"))) return undefined;
  const plain = date.length === 4 ? "YEAR" : date.length === 7 ? "MONTH" : "DAY";
  const period = year ? "QUARTER" : decade ? "DECADE" : plain;
  const start = `${date}-01-01`.slice(0, 10);
  const end = new Date(start);
  if (period === "DAY") end.setUTCDate(end.getUTCDate() + 1);
  else end.setUTCMonth(end.getUTCMonth() + MONTHS_IN[period]);
  return { period, start, end: end.toISOString().replace(/^\+0|T.*/g, "") };
}

/** The names of the periods from one to another, both included. */
export function* periodsBetween(first: string, last: string): Generator<string> {
  for (let name = first; name < last; ) {
    yield name;
    const { period, end } = readPeriod(name)!;
    const quarter = `${end.slice(0, 4)}-Q${Math.ceil(Number(end.slice(5, 7)) / 3)}`;
    name =
      period === "QUARTER"
        ? quarter
        : period === "DECADE"
          ? `${end.slice(0, 4)}s`
          : end.slice(0, first.length);
  }
  yield last;
}
