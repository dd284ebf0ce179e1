// What is asked of a corpus is a list of settings, as the address has it: `frame=Attack&role=Victim:head:city&min.year=1990`.
import type { GraphQL } from "framespan/browser";
import type { CorpusQuery } from "../api/queries.generated.js";

export type Setting = [key: string, value: string];

export type Question = readonly Setting[];

export type Field = CorpusQuery["corpus"]["fields"][number];

export const ROLE_TESTS = {
  contains: "contains",
  head: "has the head word",
  filled: "is said",
  unsaid: "is unsaid",
};

export const valuesOf = (question: Question, key: string) =>
  question.filter(([other]) => other === key).map(([, value]) => value);

export const settingOf = (question: Question, key: string): string | undefined => valuesOf(question, key)[0];

/** Gives each key its one value. An empty value takes the key away. */
export function withSettings(question: Question, changes: Record<string, string>): Question {
  const kept = question.filter(([key]) => !Object.hasOwn(changes, key));
  return [...kept, ...Object.entries(changes).filter(([, value]) => value !== "")];
}

export function adding(question: Question, ...settings: Setting[]): Question {
  return [...question.filter((setting) => !settings.some((other) => same(setting, other))), ...settings];
}

/** Removes a setting. Removing a frame also removes the roles and lexical units, which mean something only within their frames. */
export function removing(question: Question, setting: Setting): Question {
  const rest = question.filter((other) => !same(setting, other));
  if (setting[0] !== "frame") return rest;
  const descendants = (settingOf(rest, "frame") && settingOf(rest, "descendants")) ?? "";
  return withSettings(rest, { role: "", unit: "", count: "", against: "", descendants });
}

export const same = (left: Setting, right: Setting) => left[0] === right[0] && left[1] === right[1];

/** The link to a question. It leads to the first page, unless `after` is given. */
export function linkToQuestion(question: Question, after = ""): string {
  return `#/corpus?${new URLSearchParams([...withSettings(question, { after })])}`;
}

export function roleSettingOf(value: string) {
  const [role = "", test = "filled", ...words] = value.split(":");
  return { role, test, words: words.join(":") };
}

/** Splits a key such as `min.year` into its test and its metadata field. Any other key gives null. */
export function fieldKeyOf(key: string) {
  const match = /^(is|min|max|missing)\.(.+)$/s.exec(key);
  return match && { test: match[1]!, field: match[2]! };
}

export function filterOf(question: Question, fields: readonly Field[]): GraphQL.InstanceFilter {
  const list = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
  const flag = (key: string) => (settingOf(question, key) ? settingOf(question, key) === "yes" : undefined);
  return {
    frames: list(valuesOf(question, "frame")),
    includeDescendants: flag("descendants"),
    lexicalUnits: list(valuesOf(question, "unit")),
    roles: list(valuesOf(question, "role").map(roleConditionOf)),
    negated: flag("negated"),
    hasModal: flag("modal"),
    voice: settingOf(question, "voice"),
    minConfidence: Number(settingOf(question, "minConfidence")) || undefined,
    metadata: list(question.flatMap((setting) => metadataConditionOf(setting, fields) ?? [])),
  };
}

function roleConditionOf(value: string): GraphQL.RoleCondition {
  const { role, test, words } = roleSettingOf(value);
  if (test === "head") return { roles: [role], headLemmas: [words] };
  if (test === "contains") return { roles: [role], contains: words };
  return test === "unsaid" ? { roles: [role], unsaid: true } : { roles: [role] };
}

function metadataConditionOf(
  [key, text]: Setting,
  fields: readonly Field[],
): GraphQL.MetadataCondition | null {
  const about = fieldKeyOf(key);
  if (!about) return null;
  const { test, field } = about;
  if (test === "missing") return { field, missing: true };
  const type = fields.find(({ name }) => name === field)?.type;
  // What is not a number goes as it was typed, so that the server's refusal can quote it.
  const value =
    type === "BOOLEAN" ? text === "true" : type === "NUMBER" && Number.isFinite(+text) ? +text : text;
  return test === "is" ? { field, values: [value] } : { field, [test]: value };
}
