// A filter on the documents is a setting such as `is.region=North`, `missing.region=yes`, `min.year=1990` or `max.year=1999`.
import type { GraphQL } from "framespan/browser";
import { type Question, type Setting, withSettings } from "../question.js";
import type { Field } from "../selection.js";
import { readTyped, type Typed } from "./typed-values.js";

/** Splits a key such as `min.year` into its test and its metadata field. Any other key gives null. */
export function fieldKeyOf(key: string) {
  const match = /^(is|min|max|missing)\.(.+)$/s.exec(key);
  return match && { test: match[1]!, field: match[2]! };
}

/** A field cannot both be missing and have a value, nor be two values. Of settings that clash, the last one stays. */
export function withoutClashes(question: Question): Question {
  return question.filter(([key], at) => {
    const own = fieldKeyOf(key);
    return !question.slice(at + 1).some(([laterKey]) => {
      const later = fieldKeyOf(laterKey);
      return (
        own && own.field === later?.field && (key === laterKey || [own.test, later.test].includes("missing"))
      );
    });
  });
}

/** Sets one test of a field, in the place of any that clash with it. */
export const withFieldTest = (question: Question, [key, value]: Setting) =>
  withoutClashes(withSettings(question, { [key]: value }));

/** Takes away the choice of one value of a field, or of its absence. A range stays. */
export const withAnyValue = (question: Question, field: string) =>
  withSettings(question, { [`is.${field}`]: "", [`missing.${field}`]: "" });

const fieldNamed = (fields: readonly Field[], name: string) =>
  fields.find((field) => field.name.toLowerCase() === name.toLowerCase());

/** The value of a field's setting, or why it is not in force. */
export function readSetting([key, text]: Setting, fields: readonly Field[]): Typed {
  const { test, field } = fieldKeyOf(key)!;
  const type = fieldNamed(fields, field)?.type;
  if (!type) return { problem: "The corpus has no such field." };
  if (test === "missing") return { value: true };
  // A bar gives a decade or a moment as the API spells it.
  if (test === "is" && /^(\d{3}0s|\d{4}-\d\d-\d\dT.+)$/.test(text)) return { value: text };
  return readTyped(type, text);
}

/** The conditions on the documents that are in force. */
export function documentFilterOf(
  question: Question,
  fields: readonly Field[],
): Pick<GraphQL.DocumentFilter, "metadata"> {
  const metadata = question.flatMap((setting): GraphQL.MetadataCondition[] => {
    const about = fieldKeyOf(setting[0]);
    const value = about ? readSetting(setting, fields).value : undefined;
    if (!about || value === undefined) return [];
    const { test, field } = about;
    return [test === "is" ? { field, values: [value] } : { field, [test]: value }];
  });
  return metadata.length > 0 ? { metadata } : {};
}
