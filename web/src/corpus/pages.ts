import { type Question, settingOf } from "./question.js";

export const TABS = {
  search: "Search",
  events: "Events",
  profile: "Profile",
  compare: "Compare",
  frames: "Frames",
};

export type Page = keyof typeof TABS | "document";

/** The pages that need no predicates or names. */
const PLAIN_PAGES = ["frames", "document"];

/** A link that names no page is to the search, unless it has a filter or a setting of the frames' charts. */
export function pageOf(question: Question, hasPredicates: boolean): Page {
  const named = settingOf(question, "page") ?? "";
  if (PLAIN_PAGES.includes(named)) return named as Page;
  if (!hasPredicates) return "frames";
  if (Object.hasOwn(TABS, named)) return named as Page;
  return settingOf(question, "q") || question.every(([key]) => key === "name") ? "search" : "frames";
}
