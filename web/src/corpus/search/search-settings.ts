import type { GraphQL } from "framespan/browser";
import { documentFilterOf } from "../filters/field-settings.js";
import { type Question, settingOf } from "../question.js";
import type { Field } from "../selection.js";

/** The settings that choose the sentences: the mentions of a name, or a sense, perhaps with a `filler` in the role `part`. */
export const NO_PICK = { mention: "", sense: "", part: "", filler: "" };

/** The API's limit on the words of a search, and on a name. */
export const MAX_TYPED_LENGTH = 300;

/** What is in the box, less what came along with a word: `bought.`, `'attack'` and `buy.v`. "U.S." keeps its stop. */
export function typedWordsOf(question: Question): string {
  const typed = (settingOf(question, "q") ?? "").trim();
  return /^['‘(]?([^.]+?)(?:(?<=[a-z])\.(?:v|n|a|adv|\d\d))?['’).,;:!?]*$/.exec(typed)?.[1] ?? typed;
}

export const unquoted = (words: string) => words.replace(/["“”]/g, "");

/** The name that a profile or a comparison is of. Until one is chosen, it is what the search box has. */
export const whoOf = (question: Question) => settingOf(question, "who") ?? unquoted(typedWordsOf(question));

/** A roleset has a sense after its lemma, as `buy.01` does. */
export const isRoleset = (sense: string) => /\.\w+$/.test(sense);

export function senseFilterOf(question: Question, fields: Field[]): GraphQL.InstanceFilter {
  const [sense = "", part, filler] = ["sense", "part", "filler"].map((key) => settingOf(question, key));
  const words = unquoted(typedWordsOf(question));
  return {
    [isRoleset(sense) ? "rolesets" : "frames"]: [sense],
    lemmas: words ? [words] : undefined,
    roles: part && filler ? [{ roles: [part], names: [filler], exceptTarget: true }] : undefined,
    ...documentFilterOf(question, fields),
  };
}
