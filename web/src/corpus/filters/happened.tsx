import { type Question, settingOf } from "../question.js";
import { MenuFilter } from "./filter.js";

export const HAPPENED: Record<string, string> = { yes: "Happened", no: "Not known to have happened" };

/** The value of a setting that is `yes`, `no` or absent. */
export function flagOf(question: Question, key: string): boolean | undefined {
  const value = settingOf(question, key);
  return value === undefined ? undefined : value === "yes";
}

export function HappenedFilter() {
  return <MenuFilter setting="happened" label="Whether it happened" options={Object.entries(HAPPENED)} />;
}
