// Links within a sentence that its grammar settles. Each rule gives the head of the other mention.
import type { SentenceTree } from "../parser/sentence-tree.js";
import type { SentenceMention } from "./mention.js";
import { SPEECH_VERBS } from "./speakers.js";

/**
 * The phrase that stands in apposition to a mention: "Helen Varga, the chair". The tree also calls "Leeds, England"
 * and "Varga, 45" appositions, so the two must be of one type, and two names must be a name and its acronym.
 */
export function appositionOf(
  tree: SentenceTree,
  mention: SentenceMention,
  mentions: readonly SentenceMention[],
): SentenceMention | undefined {
  const hangsOn = (word: number, head: number): boolean =>
    tree.tokens[word]!.head === head && tree.relationOf(word) === "appos";
  return mentions.find((other) => {
    if (!hangsOn(other.head, mention.head) && !hangsOn(mention.head, other.head)) return false;
    if (other.scored.isGroup || other.pronoun || other.isPlural !== mention.isPlural) return false;
    if (other.name && mention.name)
      return isBracketedAcronym(tree, other) || isBracketedAcronym(tree, mention);
    const name = other.name ? other : mention;
    return other.type === mention.type || (name.name !== undefined && name.typeProbability < 0.9);
  });
}

/** Whether a name is like the "(WGC)" that follows "World Grain Council". */
function isBracketedAcronym(tree: SentenceTree, { name, type }: SentenceMention): boolean {
  const isBracketed = tree.tokens[name!.start - 1]?.text === "(";
  return isBracketed && type !== "place" && /^[\p{Lu}.]{2,7}$/u.test(name!.text);
}

/** The subject that a reflexive pronoun is bound to, or the noun that it stresses: "the mayor herself". */
export function binderOf(tree: SentenceTree, reflexive: number): number | undefined {
  for (let above = tree.tokens[reflexive]!.head; above !== null; above = tree.tokens[above]!.head) {
    if (above === reflexive - 1 && /^(NOUN|PROPN|PRON)$/.test(tree.tokens[above]!.tag)) return above;
    const subject = tree.subjectOf(above);
    if (subject !== undefined) return subject;
    if (tree.relationOf(above) === "acl") return tree.tokens[above]!.head!;
  }
  return undefined;
}

/** For the subject of reported speech, the speaker: "Alder" for the "it" of "Alder said it bought Birchway". */
export function reporterOf(tree: SentenceTree, pronoun: number): number | undefined {
  // The words alone are surer than the tree of a long sentence, in which the subject may be far from "said it".
  const verb = tree.lemmas[pronoun - 1] === "that" ? pronoun - 2 : pronoun - 1;
  if (SPEECH_VERBS.has(tree.lemmas[verb] ?? "") && tree.relationOf(pronoun) !== "obj") {
    const before = tree.tokens[verb - 1]?.text === ">" ? verb - 2 : verb - 1;
    return /^(PROPN|X)$/.test(tree.tokens[before]?.tag ?? "") &&
      tree.child(before, "case") === undefined &&
      tree.relationOf(before) !== "flat"
      ? before
      : tree.subjectOf(verb);
  }
  const owner = tree.tokens[pronoun]!.relation === "nmod:poss" ? tree.tokens[pronoun]!.head! : pronoun;
  if (tree.relationOf(owner) !== "nsubj") return undefined;
  const { relation, head } = tree.tokens[tree.firstConjunct(tree.tokens[owner]!.head!)]!;
  return relation === "ccomp" && SPEECH_VERBS.has(tree.lemmas[head!]!) ? tree.subjectOf(head!) : undefined;
}

/** For the object of a verb of buying, the buyer, who is not what is bought: Alder, in "Alder said it offered to buy the company". */
export function buyerOf(tree: SentenceTree, object: number): number | undefined {
  let verb = tree.tokens[object]!.head;
  if (tree.relationOf(object) !== "obj" || !/^(buy|acquire|purchase)$/.test(tree.lemmas[verb!]!))
    return undefined;
  while (verb !== null && tree.child(verb, "nsubj") === undefined) verb = tree.tokens[verb]!.head;
  const subject = verb === null ? undefined : tree.child(verb, "nsubj");
  return subject !== undefined && tree.lemmas[subject] === "it" ? reporterOf(tree, subject) : subject;
}

/** The head of the clause that a phrase belongs to, and whether it is that clause's own subject or object. */
export function clauseOf(tree: SentenceTree, word: number): { clause: number; isCore: boolean } {
  let clause = tree.firstConjunct(word);
  const isCore = /^(nsubj|obj|iobj)$/.test(tree.relationOf(clause));
  while (/^(nsubj|obj|iobj|obl|nmod|appos|compound)$/.test(tree.relationOf(clause))) {
    const above = tree.tokens[clause]!.head!;
    clause = tree.tokens[above]!.tag === "VERB" ? above : tree.firstConjunct(above);
  }
  return { clause, isCore };
}
