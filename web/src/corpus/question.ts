// What is asked of a corpus is a list of settings, as the address has it: `page=frames&frame=Attack&min.year=1990`.
// It is the view's only state. It has the settings of every page, so a page is found again as it was left.
import { pushRoute } from "../route.js";

export type Setting = [key: string, value: string];

export type Question = readonly Setting[];

export type Changes = Record<string, string | readonly string[]>;

export const valuesOf = (question: Question, key: string) =>
  question.filter(([other]) => other === key).map(([, value]) => value);

export const settingOf = (question: Question, key: string): string | undefined => valuesOf(question, key)[0];

/** Gives each key its values. An empty value takes the key away. */
export function withSettings(question: Question, changes: Changes): Question {
  const kept = question.filter(([key]) => !Object.hasOwn(changes, key));
  const added = Object.entries(changes).flatMap(([key, values]) =>
    [values].flat().map((value): Setting => [key, value]),
  );
  return [...kept, ...added.filter(([, value]) => value !== "")];
}

export function adding(question: Question, ...settings: Setting[]): Question {
  return [...removing(question, ...settings), ...settings];
}

export function removing(question: Question, ...settings: Setting[]): Question {
  return question.filter((setting) => !has(settings, setting));
}

export const has = (question: Question, [key, value]: Setting) => valuesOf(question, key).includes(value);

/** The link to just this question, with each list at the page that it is on. */
export const linkInPlace = (question: Question) => `#/corpus?${new URLSearchParams([...question])}`;

/**
 * The link to a changed question, whose lists start again at their first pages. The cursor of the sentences is `after`,
 * and that of a table is `after.NAME`.
 */
export function linkToQuestion(question: Question, changes: Changes = {}): string {
  return linkInPlace(withSettings(question, changes).filter(([key]) => !/^after(\.|$)/.test(key)));
}

/** The link to other sentences beside the same tables, which keep their pages. */
export function linkToSentences(question: Question, changes: Changes): string {
  return linkInPlace(withSettings(question, { ...changes, after: "" }));
}

export const ask = (question: Question, changes: Changes = {}) =>
  pushRoute(linkToQuestion(question, changes));

/** Changes how something is shown. The lists keep their pages. */
export const show = (question: Question, changes: Changes) =>
  pushRoute(linkInPlace(withSettings(question, changes)));
