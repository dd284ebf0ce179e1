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
/** With "no" these negate their verb, as in "at no point". "In no time" is the one that does not. */
const OCCASIONS = /^(time|point|stage|way|circumstance|occasion)$/;
/** Verbs that say little more than that their noun is there, so that "I never had a problem" denies the problem. */
const SUPPORT_VERBS = new Set("be have get make take give do cause find see notice experience".split(" "));
/** The lemmas of an answer that says no more than "no", up to the end of its field. */
const DENIAL =
  /^(none|no|nil|0|zero|negative|absent|den(y|ied)|not (?=\w))( ?(report|note|observe|know|find|see|present|record)\w*)?( [.,;|(]|$)/;
/** What stands between the name of a field and its answer. */
const FIELD_MARKS = new Set(":?=–—-");
/** The most tokens in the name of a form's field and its answer. */
const MAX_FIELD_TOKENS = 12;
const MODALS = new Set(["can", "could", "may", "might", "must", "shall", "should", "will", "would", "ought"]);

/** The features of the target whose head is the token `head`, which the text spells as `form`. */
export function grammaticalFeaturesOf(tree: Tree, head: number, form: string): GrammaticalFeatures {
  const dependents = ownAndSharedDependents(tree, head, form);
  const modal = dependents.find(
    ({ relation, lemma }) => relation === "aux" && MODALS.has(lemma.toLowerCase()),
  );
  return {
    negated:
      hasNegativePhrase(tree, head) ||
      hasNegator(dependents) ||
      sharesNegation(tree, head) ||
      isAnsweredNo(tree, head),
    modal: modal?.lemma.toLowerCase() ?? null,
    voice: voiceOf(tree.syntax[head]!, form, dependents),
  };
}

/** A word's dependents. A conjoined verb with no subject or auxiliary also gets the first verb's auxiliaries. */
function ownAndSharedDependents(tree: Tree, token: number, form: string): TokenSyntax[] {
  const { head, relation, tag, lemma } = tree.syntax[token]!;
  const own = tree.wordsUnder(token);
  const standsAlone = own.some(
    (word) => /^(nsubj|csubj|aux)/.test(word.relation) || word.lemma.toLowerCase() === "but",
  );
  if (relation !== "conj" || tag !== "VERB" || head === null || standsAlone) return own;
  const first = tree.wordsUnder(head);
  const auxiliaries = first.filter((word) => word.relation.startsWith("aux"));
  // The verb must have the form that they ask for: in "it doesn't work and keeps stalling", "keeps" stands alone.
  const isBare = form.toLowerCase() === lemma.toLowerCase();
  const wantsParticiple = auxiliaries.some((word) => /^(be|have|get)$/.test(word.lemma));
  if (!isBare && (!wantsParticiple || /s$/i.test(form))) return own;
  // A negator is shared only along with an auxiliary: "he did not call or write" negates both verbs, and
  // "he never called and left" only the first.
  return [
    ...own,
    ...first.filter((word) => auxiliaries.includes(word) || (auxiliaries.length > 0 && isNegator(word))),
  ];
}

/**
 * Whether a word is under a negation that the tree attaches to its head. That holds of an auxiliary ("cannot
 * afford"), and of a support verb's noun, unless "the" or a possessive takes that noun for granted.
 */
function sharesNegation(tree: Tree, token: number): boolean {
  const { head, relation, tag } = tree.syntax[token]!;
  if (head === null) return false;
  const verb = tree.syntax[head]!.lemma.toLowerCase();
  const isSupported =
    tag === "NOUN" &&
    SUPPORT_VERBS.has(verb) &&
    relation === (verb === "be" ? "nsubj" : "obj") &&
    !tree
      .wordsUnder(token)
      .some((word) => word.relation === "nmod:poss" || /^(the|this|that)$/i.test(word.lemma));
  if (!isSupported && !/^(aux|cop)/.test(relation)) return false;
  return hasNegativePhrase(tree, head) || hasNegator(tree.wordsUnder(head));
}

/** Whether a word names a field of a form whose whole answer denies it, as in "Injuries: none". */
function isAnsweredNo({ syntax }: Tree, token: number): boolean {
  const following = syntax.slice(token + 1, token + MAX_FIELD_TOKENS);
  if (!following.some(({ lemma }) => FIELD_MARKS.has(lemma))) return false;
  const ahead = following.map(({ lemma }) => lemma.toLowerCase());
  const colon = ahead.findIndex((lemma) => !/^[\p{L}/()]+$/u.test(lemma));
  if (
    colon > MAX_FIELD_TOKENS / 2 ||
    !FIELD_MARKS.has(ahead[colon] ?? "") ||
    !DENIAL.test(ahead.slice(colon + 1).join(" "))
  )
    return false;
  // A field has no subject. In "Damage to vehicle: none" there is still a vehicle.
  const label = syntax.slice(Math.max(0, token - 3), token + 1 + colon);
  const isModifier =
    /^(nmod|obl|amod)/.test(syntax[token]!.relation) && label.some(({ tag }) => tag === "ADP");
  return (
    !isModifier &&
    !label.some(({ tag, relation }) => tag === "PRON" && relation === "nsubj") &&
    !label.some(({ lemma }) => /^(answer|say|reply|response|vote)$/i.test(lemma))
  );
}

/** Whether a word is negated by "without", a negative pronoun, or a negative phrase ("no one", "no longer", "at no time"). */
function hasNegativePhrase(tree: Tree, token: number): boolean {
  return tree.dependents[token]!.some((dependent) => {
    const { relation, lemma } = tree.syntax[dependent]!;
    if (relation === "case" || relation === "mark") return lemma.toLowerCase() === "without";
    const isCore = /^(nsubj|obj)/.test(relation);
    if (isCore && NEGATIVE_PRONOUNS.has(lemma.toLowerCase())) return true;
    const negators = isCore ? /^(no|neither)$/i : /^no$/i;
    const mayNegate =
      isCore ||
      relation === "advmod" ||
      (relation === "obl" &&
        OCCASIONS.test(lemma) &&
        (lemma !== "time" || /^at$/i.test(tree.syntax[dependent - 2]?.lemma ?? "")));
    return (
      (isCore && isNotOne(tree, dependent)) ||
      (mayNegate && tree.wordsUnder(dependent).some((word) => isNegator(word) && negators.test(word.lemma)))
    );
  });
}

/** "Not one firm" and "not a single firm" are no firm, but "not all firms" and "not one but two" are some. */
function isNotOne({ syntax, subtrees }: Tree, noun: number): boolean {
  const { start } = subtrees[noun]!;
  if (!/^not$/i.test(syntax[start]!.lemma)) return false;
  const words = syntax
    .slice(start + 1)
    .map(({ lemma }) => lemma)
    .join(" ");
  return /^(one|a single) /.test(words) && !/ (but|without) /.test(words);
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
