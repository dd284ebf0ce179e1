import type { SentenceTree } from "../sentence-tree.js";
import { type Complement, type Implication, implicationOf } from "./governors.js";

/** A word that has an event as its complement, with what it implies about that event. */
export interface Governor {
  token: number;
  implication: Implication;
}

/** The most tokens between a governor and an infinitive that the tree does not tie to it. */
const MAX_GAP = 10;

/** What takes a report back: "falsely accused", "wrongly convicted". */
const FALSELY = /^(false|falsely|wrongly|wrongfully|mistakenly|erroneously)$/;

/** The word that governs the event of a clause's head or of a noun, if it is one that implies something. */
export function governorOf(tree: SentenceTree, event: number, isNoun: boolean): Governor | undefined {
  const first = tree.firstConjunct(event);
  // A conjunct with a subject of its own, or after "but", is a statement of its own unless "that" ties it in.
  const standsAlone =
    first !== event &&
    (tree.childLemma(event, "cc") === "but" || tree.child(event, "nsubj") !== undefined) &&
    tree.relationOf(first) !== "ccomp";
  const complement = isNoun ? "noun" : complementOf(tree, first);
  if (standsAlone || (complement === "clause" && isOpenQuestion(tree, first))) return undefined;
  const token = isNoun ? governorOfNoun(tree, first) : governorOfClause(tree, first, complement);
  const found = token === undefined ? undefined : asGovernor(tree, token, first, complement);
  return found ?? (complement === "infinitive" ? distantGovernorOf(tree, first) : undefined);
}

/** Whether a clause asks why, how, when, where or what. "Did not say why it sold" takes the selling for granted. */
function isOpenQuestion(tree: SentenceTree, clause: number): boolean {
  const first = tree.subtrees[clause]!.start;
  if (
    tree.relationOf(clause) !== "ccomp" ||
    !/^(why|how|when|where|who|whom|what|which)$/.test(tree.lemmas[first]!)
  )
    return false;
  // The word may open a phrase of the clause, as in "how much", but not a clause within it.
  let above = tree.tokens[first]!.head;
  while (above !== null && above !== clause && tree.tokens[above]!.tag !== "VERB")
    above = tree.tokens[above]!.head;
  return above === clause;
}

/** The tree often loses the "agreed" of "agreed in principle to sell", or of "agreed with Alder Corp to sell". */
function distantGovernorOf(tree: SentenceTree, verb: number): Governor | undefined {
  const to = tree.infinitiveMarkOf(verb) ?? 0;
  for (let token = to - 1; token >= Math.max(to - MAX_GAP, 0); token--) {
    if (/^(agree|agreement|intent|offer|plan|pact|accord)$/.test(tree.lemmas[token]!))
      return { token, implication: "withholds" };
    if (tree.tokens[token]!.tag === "VERB") break;
  }
  return undefined;
}

function asGovernor(
  tree: SentenceTree,
  token: number,
  first: number,
  complement: Complement,
): Governor | undefined {
  const isNoun = complement === "noun";
  const lemma = tree.lemmas[token]!;
  // "Kept it from closing" and "stopped him from leaving" are the opposite of "kept closing" and "stopped leaving".
  if (!isNoun && tree.childLemma(first, "mark") === "from" && /^(keep|stop|save|deter)$/.test(lemma))
    return { token, implication: "withholds" };
  // "Banned for taking drugs" gives the reason, and not what is banned.
  const link = tree.childLemma(first, isNoun ? "case" : "mark");
  if (link === "for" && /^(ban|bar|block)$/.test(lemma)) return undefined;
  if (lemma === "try" && /ing$/.test(tree.tokens[first]!.text)) return { token, implication: "implies" };
  // Only "is going to" is about the future. "Went to buy" is not.
  if (
    lemma === "go" &&
    !/^(going|gon)$/i.test(tree.tokens[token]!.text) &&
    !tree.childLemma(token, "compound:prt")
  )
    return undefined;
  const particle = tree.dependents[token]!.find(
    (word) => word > token && /^(compound:prt|advmod)$/.test(tree.tokens[word]!.relation),
  );
  const implication =
    (particle === undefined ? undefined : implicationOf(`${lemma}_${tree.lemmas[particle]}`, complement)) ??
    implicationOf(lemma, complement);
  const discredited =
    implication === "reports"
      ? tree.dependents[token]!.find((word) => FALSELY.test(tree.lemmas[word]!))
      : undefined;
  if (discredited !== undefined) return { token: discredited, implication: "withholds" };
  return implication && { token, implication };
}

function complementOf(tree: SentenceTree, clause: number): Complement {
  const isInfinitive = tree.infinitiveMarkOf(clause) !== undefined;
  return isInfinitive || tree.child(clause, "nsubj") === undefined ? "infinitive" : "clause";
}

function governorOfClause(tree: SentenceTree, clause: number, complement: Complement): number | undefined {
  const { head, relation } = tree.tokens[clause]!;
  const mark = tree.childLemma(clause, "mark");
  if (/^(xcomp|ccomp|csubj)/.test(relation)) return head!;
  if (relation === "acl") return mark || complement === "clause" ? head! : undefined;
  if (relation === "advcl") {
    if (/^(from|in|of|on|about|for|at)$/.test(mark ?? "")) return head!;
    if (/^(charge with|guilty to)$/.test(`${tree.lemmas[head!]} ${mark}`)) return head!;
    // The tree often hangs the "to buy" of "signed an agreement to buy" on the verb.
    return mark === "to" ? tree.children(head!, "obj").find((object) => object < clause) : undefined;
  }
  // In "It sold the plant, Alder said", the tree may hang the report on what is reported.
  return tree
    .children(clause, "parataxis")
    .find(
      (word) =>
        tree.child(word, "ccomp") === undefined && implicationOf(tree.lemmas[word]!, "clause") === "reports",
    );
}

function governorOfNoun(tree: SentenceTree, noun: number): number | undefined {
  const { head, relation } = tree.tokens[noun]!;
  if (/^(obj|nsubj:pass|compound)$/.test(relation)) return head!;
  if (relation === "nsubj")
    return /^(close|fall|collapse|fail|subject|pending|contingent|conditional)$/.test(tree.lemmas[head!]!)
      ? head!
      : undefined;
  const isComplement =
    /^(obl|nmod)$/.test(relation) &&
    /^(of|for|to|on|about|from|over)$/.test(tree.childLemma(noun, "case") ?? "");
  // "Made a profit on the sale" says nothing of the sale.
  return isComplement && tree.lemmas[head!] !== "make" ? head! : undefined;
}
