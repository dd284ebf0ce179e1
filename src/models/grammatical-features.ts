import type { TokenSyntax } from "../text/syntax.js";
import type { Tree } from "./tree.js";

/** A target's polarity, modality and voice, as rules read them off a Universal Dependencies tree. */
export interface GrammaticalFeatures {
  negated: boolean;
  modal: string | null;
  voice: "active" | "passive" | null;
}

/** Words that negate their head. */
const NEGATORS = new Set(["not", "never", "no", "neither", "nor", "hardly", "scarcely"]);
/** Subjects and objects that negate their verb, as in "nobody objected". */
const NEGATIVE_PRONOUNS = new Set(["nobody", "nothing", "none", "neither"]);
const MODALS = new Set(["can", "could", "may", "might", "must", "shall", "should", "will", "would", "ought"]);

/** The features of the target whose head is the token `head`, which the text spells as `form`. */
export function grammaticalFeaturesOf(tree: Tree, head: number, form: string): GrammaticalFeatures {
  const dependents = ownAndSharedDependents(tree, head);
  const modal = dependents.find(
    ({ relation, lemma }) => relation === "aux" && MODALS.has(lemma.toLowerCase()),
  );
  return {
    negated: hasNegativePhrase(tree, head) || hasNegator(dependents),
    modal: modal?.lemma.toLowerCase() ?? null,
    voice: voiceOf(tree.syntax[head]!, form, dependents),
  };
}

/** A word's dependents. A conjoined verb with no subject or auxiliary also gets the first verb's auxiliaries. */
function ownAndSharedDependents(tree: Tree, token: number): TokenSyntax[] {
  const { head, relation, tag } = tree.syntax[token]!;
  const own = tree.wordsUnder(token);
  const standsAlone = own.some(
    (word) => /^(nsubj|csubj|aux)/.test(word.relation) || word.lemma.toLowerCase() === "but",
  );
  if (relation !== "conj" || tag !== "VERB" || head === null || standsAlone) return own;
  const first = tree.wordsUnder(head);
  const hasAuxiliary = first.some((word) => word.relation.startsWith("aux"));
  // A negator is shared only along with an auxiliary: "he did not call or write" negates both verbs, and
  // "he never called and left" only the first.
  return [
    ...own,
    ...first.filter((word) => word.relation.startsWith("aux") || (hasAuxiliary && isNegator(word))),
  ];
}

/** Whether a word is negated by "without", a negative pronoun, or a phrase with "no" ("no one", "no longer"). */
function hasNegativePhrase(tree: Tree, token: number): boolean {
  return tree.dependents[token]!.some((dependent) => {
    const { relation, lemma } = tree.syntax[dependent]!;
    if (relation === "case" || relation === "mark") return lemma.toLowerCase() === "without";
    const isCore = /^(nsubj|obj)/.test(relation);
    if (isCore && NEGATIVE_PRONOUNS.has(lemma.toLowerCase())) return true;
    return (
      (isCore || relation === "advmod") &&
      tree.wordsUnder(dependent).some((word) => isNegator(word) && word.lemma.toLowerCase() === "no")
    );
  });
}

/** Whether one of a word's dependents is a negator. The "not" of "not only sold" does not count. */
function hasNegator(dependents: readonly TokenSyntax[]): boolean {
  const limits = (word: TokenSyntax | undefined): boolean =>
    word !== undefined && /^(only|just)$/i.test(word.lemma);
  return dependents.some((word, place) => isNegator(word) && !limits(dependents[place + 1]));
}

function isNegator({ lemma, relation }: TokenSyntax): boolean {
  return /^(advmod|det|cc)/.test(relation) && NEGATORS.has(lemma.toLowerCase());
}

function voiceOf(
  { tag, relation }: TokenSyntax,
  form: string,
  dependents: readonly TokenSyntax[],
): GrammaticalFeatures["voice"] {
  if (tag !== "VERB") return null;
  const isMarked = dependents.some(
    (word) => word.relation.endsWith(":pass") || word.relation === "obl:agent",
  );
  // A participle that modifies a noun is passive too, unless it ends in "-ing": "the goods sold", "a stolen car".
  const isParticiple =
    (relation === "acl" || relation === "amod") &&
    !dependents.some((word) => /^(mark|nsubj)/.test(word.relation));
  return isMarked || (isParticiple && !/ing$/i.test(form)) ? "passive" : "active";
}
