// A filter on a column is a setting such as `has.buyer=alder` or `in.price=USD`. The order is `sort=price&as=amount&down=yes`.
import type { GraphQL } from "framespan/browser";
import type { Chip } from "../filters/active-filters.js";
import { documentFilterOf } from "../filters/field-settings.js";
import { flagOf } from "../filters/happened.js";
import { isolated, quoted } from "../parts/wording.js";
import { type Question, type Setting, settingOf, valuesOf } from "../question.js";
import type { Field } from "../selection.js";
import { readExample, writeExample } from "./examples.js";

const markedExamplesOf = (question: Question) =>
  valuesOf(question, "like")
    .map(readExample)
    .filter(({ marks }) => marks.length > 0);

export const columnsOf = (question: Question) => [
  ...new Set(markedExamplesOf(question).flatMap(({ marks }) => marks.map(({ column }) => column))),
];

/** A setting for a column that the table no longer has gives undefined, and is not in force. */
function cellConditionOf([key, value]: Setting, columns: string[]): GraphQL.CellCondition | undefined {
  const [, test, column = ""] = /^(has|in)\.(.+)$/s.exec(key) ?? [];
  if (!columns.includes(column)) return undefined;
  return test === "has" ? { column, contains: value } : { column, unit: value };
}

export function cellChipOf(setting: Setting, columns: string[]): Chip | undefined {
  const { column, contains, unit } = cellConditionOf(setting, columns) ?? {};
  return column
    ? { text: `${isolated(column)} ${contains ? `has ${quoted(contains)}` : `in ${unit}`}` }
    : undefined;
}

/** The arguments that choose the rows. */
export function eventsOf(question: Question, fields: Field[]) {
  const columns = columnsOf(question);
  return {
    like: markedExamplesOf(question).map(writeExample),
    where: { happened: flagOf(question, "happened"), ...documentFilterOf(question, fields) },
    cells: question.flatMap((setting) => cellConditionOf(setting, columns) ?? []),
  };
}

export function orderOf(question: Question): GraphQL.EventOrder | undefined {
  const column = settingOf(question, "sort") ?? "";
  if (!columnsOf(question).includes(column)) return undefined;
  return {
    column,
    by: settingOf(question, "as") === "amount" ? "AMOUNT" : "NAME",
    descending: flagOf(question, "down") ?? false,
  };
}

/** Gives a renamed column the filters and the order of its old name, unless another example keeps that name. */
export function withRenamedColumn(question: Question, from: string, to: string): Question {
  if (columnsOf(question).includes(from)) return question;
  return question.map(([key, value]): Setting => {
    const test = ["has", "in"].find((own) => key === `${own}.${from}`);
    return [test ? `${test}.${to}` : key, key === "sort" && value === from ? to : value];
  });
}
