// The settings of a comparison: `of=does&who=government&between=party&a=R&b=D&per=speaker`.
import type { GraphQL } from "framespan/browser";
import { spaced } from "../../ui/format.js";
import type { Axis } from "../charts/axes.js";
import { isolated, rolesetWording } from "../parts/wording.js";
import { type Question, settingOf, valuesOf } from "../question.js";
import { whoOf } from "../search/search-settings.js";

export const SUBJECTS = {
  roleset: "actions",
  lemma: "words",
  name: "names",
  frame: "frames",
  does: "what someone does",
  undergoes: "what someone undergoes",
  is: "what someone is said to be",
};

export type Subject = keyof typeof SUBJECTS;

/** The settings that choose the sentences: those of one item in one group. */
export const NO_ITEM = { item: "", side: "" };

export type Side = "a" | "b";

export interface Comparison {
  subject: Subject;
  who: string;
  axis: Axis;
  a: string[];
  /** Empty for all the others. */
  b: string[];
  unit: string | undefined;
}

export function subjectOf(question: Question): Subject {
  const named = settingOf(question, "of") ?? "";
  return Object.hasOwn(SUBJECTS, named) ? (named as Subject) : "roleset";
}

/** Words and names are not events, so they cannot be filtered by whether they happened. */
export const countsEvents = (subject: Subject) => subject !== "lemma" && subject !== "name";

/** @param values Those of the axis, commonest first. By default the first is compared with the rest. */
export function comparisonOf(question: Question, axis: Axis, values: string[]): Comparison {
  const a = settingOf(question, "a") ? valuesOf(question, "a") : values.slice(0, 1);
  const named = valuesOf(question, "b").filter((value) => !a.includes(value));
  const others = values.filter((value) => !a.includes(value));
  return {
    ...{ axis, a, subject: subjectOf(question), unit: settingOf(question, "per") },
    who: whoOf(question),
    b: named.length === 0 && others.length === 1 ? others : named,
  };
}

export const groupWording = (values: string[]) => values.map(isolated).join(", ") || "the others";

export function itemWording(subject: Subject, item: string): string {
  return subject === "roleset" ? rolesetWording(item) : subject === "frame" ? spaced(item) : item;
}

/** Chooses the documents of one group. Those that are in both are in neither. */
export function sideConditionOf(
  { axis: { field }, a, b }: Comparison,
  side: Side,
): GraphQL.MetadataCondition {
  if (side === "a") return { field, values: a, except: b.length > 0 ? b : undefined };
  return b.length > 0 ? { field, values: b, except: a } : { field, missing: false, except: a };
}
