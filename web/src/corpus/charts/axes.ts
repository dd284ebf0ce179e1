import type { GraphQL } from "framespan/browser";
import { PeriodsQuery } from "../../api/queries.generated.js";
import { documentFilterOf } from "../filters/field-settings.js";
import { type Field, useAnswer, useSelection } from "../selection.js";

/** A way to group the documents. */
export interface Axis {
  /** As the address has it: `region`, or `date.month`. */
  key: string;
  label: string;
  field: string;
  period?: GraphQL.Period;
  /** How many groups have documents. */
  size: number;
}

/** A period that would make more groups is not offered. Narrowing the range brings it back. */
const MOST_PERIODS = 400;

/** How many columns it takes to show a change over time. */
const ENOUGH_PERIODS = 5;

/** With more years than this, decades come first. */
const MOST_YEARS = 120;

/** The ways to group the corpus, those over time first. Only ranges count towards them, so selecting a bar leaves them as they are. */
export function useAxes() {
  const { question, fields } = useSelection();
  const ranges = question.filter(([key]) => /^(min|max)\./.test(key));
  const answer = useAnswer(PeriodsQuery, { where: documentFilterOf(ranges, fields) });
  const axesOf = ({ corpus }: PeriodsQuery): Axis[] => {
    const axes = fields.flatMap((field, at) => axesOfField(field, corpus.fields[at]!.periods));
    return [...axes.filter(({ period }) => period), ...axes.filter(({ period }) => !period)];
  };
  return { answer, axes: answer.data && axesOf(answer.data) };
}

/** A key that is only a field's name stands for that field's first axis. */
export const axisNamed = (axes: Axis[], key: string | undefined) =>
  axes.find((axis) => axis.key === key) ?? axes.find(({ field }) => field === key);

function axesOfField(
  { name: field, type, values, valueCount }: Field,
  periods: GraphQL.PeriodCount[],
): Axis[] {
  // Any number of four digits could be a year, so its field must be named as one.
  if (type !== "DATE" && (periods.length === 0 || !/year|yr/i.test(field)))
    return valueCount <= values.length ? [{ key: field, label: field, field, size: valueCount }] : [];
  const axes = periods
    .filter(({ period, count }) => (count > 0 || period === "YEAR") && count <= MOST_PERIODS)
    .map(({ period, count }) => {
      const unit = period.toLowerCase();
      return {
        key: `${field}.${unit}`,
        label: unit === field ? unit : `${unit} of ${field}`,
        field,
        period,
        size: count,
      };
    });
  const best = bestOf(axes);
  return axes.toSorted((left, right) => Number(right === best) - Number(left === best));
}

/** The longest period that gives enough columns. It goes by the periods that have documents, so a stray date does not sway it. */
function bestOf(axes: Axis[]): Axis | undefined {
  const years = axes.find(({ period }) => period === "YEAR");
  if (!years || years.size > MOST_YEARS) return axes[0];
  const most = Math.max(...axes.map(({ size }) => size));
  const enough = Math.min(ENOUGH_PERIODS, most, Math.max(2, 0.7 * most));
  return axes.find(({ period, size }) => period !== "DECADE" && size >= enough);
}
