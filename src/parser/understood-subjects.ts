import { rounded } from "../models/calibration.js";
import { overlaps } from "../text/span.js";
import type { Predicate, PredicateArgument } from "./document.js";
import type { SentenceTree } from "./sentence-tree.js";

/** Verbs whose subject is also the doer of the noun that they take: "completed the purchase", "dropped a plan". */
const CONTROL_VERBS = new Set(
  `complete close finalize finalise conclude consummate finish make begin start launch announce plan propose consider seek
   negotiate discuss explore study pursue sign reach enter have get obtain receive win exercise agree cancel call drop abandon
   terminate withdraw postpone delay suspend extend raise increase`.split(/\s+/),
);
/** Of the verbs above, these pass their subject on only to an infinitive: "received approval to buy". */
const ONLY_TO_INFINITIVES = /^(have|get|obtain|receive|win)$/;
/** Nouns whose possessor is the doer of their infinitive: "its offer to buy". In "his order to shoot" it is not. */
const INTENTIONS =
  /^(agreement|offer|bid|plan|proposal|effort|attempt|option|right|intent(ion)?|decision|promise|pledge|refusal|failure|ability|desire|wish)$/;
/** The rule is right less often than the argument that it copies. */
const CONFIDENCE_SHARE = 0.8;

/**
 * The doer of an infinitive or an event noun, where only the governing verb names it: Vale, in "Vale signed an
 * agreement to buy Rowan" and in "Vale completed the purchase". PropBank's annotators mostly leave these out.
 *
 * @param predicates The sentence's predicates, by their own word.
 */
export function understoodSubjectOf(
  tree: SentenceTree,
  word: number,
  predicates: ReadonlyMap<number, Predicate>,
): PredicateArgument | undefined {
  const { arguments: own, voice, confidence } = predicates.get(word)!;
  if (voice === "passive" || own.some(({ role }) => role === "ARG0")) return undefined;
  const owner = ownerOf(tree, tree.firstConjunct(word)) ?? approvingCompanyOf(tree, word);
  if (owner !== undefined) {
    return {
      role: "ARG0",
      confidence: rounded(CONFIDENCE_SHARE * confidence),
      spans: [tree.spanOf(tree.subtrees[owner]!)],
      head: tree.wordAt(owner),
      fillers: [],
    };
  }
  const verb = controllerOf(tree, tree.firstConjunct(word));
  const governor = predicates.get(verb ?? -1);
  const subject = governor?.voice === "active" ? tree.tokens[tree.subjectOf(verb!) ?? -1] : undefined;
  const isOn = ({ spans }: PredicateArgument): boolean => spans.some((span) => overlaps(span, subject!));
  const argument = subject && !own.some(isOn) ? governor!.arguments.find(isOn) : undefined;
  if (!argument) return undefined;
  const { spans, head } = argument;
  return {
    role: "ARG0",
    confidence: rounded(CONFIDENCE_SHARE * argument.confidence),
    spans: spans.map((span) => ({ ...span })),
    head: { ...head },
    fillers: [],
  };
}

/** The "its" of "its offer to buy". */
function ownerOf(tree: SentenceTree, word: number): number | undefined {
  const noun = tree.tokens[word]!.head;
  const isComplement = tree.tokens[word]!.relation === "acl" && tree.infinitiveMarkOf(word) !== undefined;
  if (!isComplement || tree.child(word, "nsubj") !== undefined || !INTENTIONS.test(tree.lemmas[noun!]!))
    return undefined;
  const owner = tree.child(noun!, "nmod:poss");
  // "Yesterday's offer" says when.
  return /^(yesterday|today|week|month|year|\w+day)$/.test(tree.lemmas[owner ?? -1] ?? "")
    ? undefined
    : owner;
}

/** The "its" of "its shareholders approved the merger with Rowan", which is the other party. */
function approvingCompanyOf(tree: SentenceTree, noun: number): number | undefined {
  const verb = tree.tokens[noun]!.head;
  if (tree.relationOf(noun) !== "obj" || !/^(approve|authori[sz]e|ratify)$/.test(tree.lemmas[verb!]!))
    return undefined;
  const body = tree.child(verb!, "nsubj");
  const isWithOther = tree.children(noun, "nmod").some((word) => tree.childLemma(word, "case") === "with");
  const isBody = /^(board|director|shareholder|stockholder|holder)$/.test(tree.lemmas[body ?? -1] ?? "");
  return isBody && isWithOther ? tree.child(body!, "nmod:poss") : undefined;
}

/** The verb whose subject an infinitive or a noun may share. */
function controllerOf(tree: SentenceTree, word: number): number | undefined {
  const { head, tag } = tree.tokens[word]!;
  const relation = tree.relationOf(word);
  const isInfinitive = tree.infinitiveMarkOf(word) !== undefined;
  if (tree.child(word, "nsubj") !== undefined || (tag !== "NOUN" && !isInfinitive)) return undefined;
  // In "expects sales to rise" the object is the one that rises. Only "promised her to go" keeps its subject.
  const hasObject = tree.dependents[head ?? word]!.some((other) => /^i?obj$/.test(tree.relationOf(other)));
  if (isInfinitive && relation === "xcomp")
    return hasObject && tree.lemmas[head!] !== "promise" ? undefined : head!;
  if (isInfinitive && relation === "advcl") return head!;
  // Up through "a letter of intent to buy" or "an agreement for the purchase", to the verb that takes the phrase.
  let phrase = isInfinitive && relation === "acl" ? head! : word;
  while (tree.tokens[phrase]!.relation === "nmod" && /^(of|for)$/.test(tree.childLemma(phrase, "case") ?? ""))
    phrase = tree.tokens[phrase]!.head!;
  const verb = tree.tokens[phrase]!.head;
  const isTaken =
    tree.relationOf(phrase) === "obj" || /^(to|into)$/.test(tree.childLemma(phrase, "case") ?? "");
  if (verb === null || !isTaken || tree.child(phrase, "nmod:poss") !== undefined) return undefined;
  const lemma = tree.lemmas[verb]!;
  return CONTROL_VERBS.has(lemma) && (isInfinitive || !ONLY_TO_INFINITIVES.test(lemma)) ? verb : undefined;
}
