// Numbers and dates are read as indexing reads them, so whatever a spreadsheet shows can be typed into a filter.
import { readDate } from "../../../../src/fields/dates.js";
import { readNumber } from "../../../../src/fields/numbers.js";

export type Typed =
  { value: string | number | boolean; problem?: never } | { value?: never; problem: string };

/** The value that the API takes for some text, in a field of this type, or why there is none. */
export function readTyped(type: string, text: string): Typed {
  if (type === "NUMBER") return readTypedNumber(text);
  if (type === "DATE") return readTypedDate(text);
  return { value: type === "BOOLEAN" ? text === "true" : text };
}

function readTypedNumber(text: string): Typed {
  const digits = text.replace(/[\p{Sc}%]|\.$/gu, "").trim();
  const value = readNumber(digits, "point", true) ?? readNumber(digits, "comma", true);
  return value === undefined ? { problem: "Type a number, such as 1,200.50." } : { value };
}

function readTypedDate(text: string): Typed {
  if (/^(\d{4}|\d{3}0s)$/.test(text)) return { value: text };
  const quarter = /^(?:(\d{4})[- ]?Q([1-4])|Q([1-4]) (\d{4}))$/i.exec(text);
  if (quarter) return { value: `${quarter[1] ?? quarter[4]}-Q${quarter[2] ?? quarter[3]}` };
  const written = text.replace(
    /^(\d{4})[-/](\d\d?)$/,
    (_, year, month) => `${year}-${month.padStart(2, "0")}`,
  );
  const days = (["dmy", "mdy"] as const).flatMap(
    (order) => readDate(written, order, true)?.slice(0, 10) ?? [],
  );
  const [value, other] = new Set(days);
  if (other) return { problem: `Type ${value} or ${other}, whichever you mean.` };
  return value ? { value } : { problem: "Type a date, such as 2024, 2024-03 or 5 March 2024." };
}
