import type { GraphQL } from "framespan/browser";
import { linkToQuestion, type Question } from "../question.js";

/** The three lists of a profile, with the name's own role in each and that of the other party. */
export const RELATIONS = {
  does: { title: "Does", role: "ARG0", other: "ARG1", joint: "to" },
  undergoes: { title: "Undergoes", role: "ARG1", other: "ARG0", joint: "by" },
  is: { title: "Is said to be", role: "ARG1", other: "ARG2", joint: "" },
};

export type Relation = keyof typeof RELATIONS;

export const isRelation = (name: string): name is Relation => Object.hasOwn(RELATIONS, name);

/** The settings that choose the sentences: one word of one list, perhaps with one `other` party or only where it was `real`. */
export const NO_ENTRY = { relation: "", lemma: "", other: "", real: "" };

export const linkToProfile = (question: Question, who: string) =>
  linkToQuestion(question, { page: "profile", who, ...NO_ENTRY });

/** Finds just the predicates that a profile counts under one word. */
export function entryFilterOf(
  who: string,
  relation: Relation,
  lemma: string,
  other?: string,
): GraphQL.InstanceFilter {
  const roles = RELATIONS[relation];
  const own = { roles: [roles.role], names: [who], exceptTarget: true };
  if (relation === "is")
    return { rolesets: ["be.01"], roles: [own, { roles: [roles.other], fillerHeads: [lemma] }] };
  return {
    lemmas: [lemma],
    roles: other ? [own, { roles: [roles.other], names: [other], exceptTarget: true }] : [own],
  };
}
