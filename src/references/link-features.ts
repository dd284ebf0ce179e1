// What the linker is told of a mention and a chain that it may join, beside their vectors.
import type { SentenceTree } from "../parser/sentence-tree.js";
import type { Chain, PlacedMention } from "./chain.js";
import { clauseOf, reporterOf } from "./sure-links.js";

/** A chain that a mention may join, with its mention that is nearest to that one. */
export interface Candidate {
  chain: Chain;
  nearest: PlacedMention;
}

/** The features of each choice: first of starting a new chain, and then of each candidate, nearest first. */
export function linkFeatures(
  tree: SentenceTree,
  mention: PlacedMention,
  candidates: readonly Candidate[],
): string[][] {
  const kind = kindOf(tree, mention);
  const own = [`kind ${kind}`, `own role ${mention.role}`, `own type ${mention.type}`];
  const reporter = mention.pronoun && reporterOf(tree, mention.head);
  const modifiers = modifiersOf(tree, mention);
  const alone = [
    ...own,
    `new ${kind}`,
    `new, mention ${Math.floor(mention.scored.probability * 4)}`,
    ...(mention.pronoun ? [] : [`new, modifiers ${modifiers}`]),
  ];
  let sameTypes = 0;
  const joined = candidates.map(({ chain, nearest }, rank) => {
    const distance = mention.sentence - nearest.sentence;
    const isSameType = chain.type === mention.type;
    const features = [
      ...own,
      `${mention.pronoun ? "pronoun" : "description"} sentences ${bucket(distance)}`,
      `rank ${bucket(rank)}`,
      isSameType ? `rank in type ${bucket(sameTypes++)}` : "other type",
      `${mention.pronoun?.person ?? "noun"} type ${chain.type}`,
      `${mention.pronoun?.person ?? (mention.isPlural ? "plural" : "singular")} called ${chain.person ?? (chain.main.isPlural ? "plural" : "singular")}`,
      `size ${bucket(chain.size)}`,
      `subjects ${bucket(chain.subjects)}`,
      `main ${formOf(chain.main)}`,
      `nearest ${formOf(nearest)}`,
      `role ${nearest.role}${nearest.isInMainClause ? " in main clause" : ""}`,
      `mention ${Math.floor(nearest.scored.probability * 4)}`,
    ];
    if (nearest.role === mention.role) features.push("parallel");
    if (nearest.sentence === mention.sentence) features.push(...syntaxFeatures(tree, mention, nearest));
    if (nearest.sentence === mention.sentence && nearest.head === reporter) features.push("reporter");
    if (!mention.pronoun) features.push(`${wordMatch(mention, chain)}, modifiers ${modifiers}`);
    return features;
  });
  return [alone, ...joined];
}

/** 0, 1, 2, 3, and then one bucket for each doubling. */
function bucket(count: number): number {
  return count < 4 ? count : Math.min(2 + Math.floor(Math.log2(count)), 7);
}

function kindOf(tree: SentenceTree, { pronoun, head, role }: PlacedMention): string {
  if (pronoun)
    return pronoun.isReflexive ? "reflexive" : `${pronoun.person}${role === "nmod:poss" ? "'s" : ""}`;
  return tree.childLemma(head, "det") ?? (tree.child(head, "nmod:poss") === undefined ? "bare" : "possessed");
}

function formOf({ name, pronoun, scored }: PlacedMention): string {
  return name ? "name" : pronoun ? "pronoun" : scored.isGroup ? "group" : "description";
}

/** A description that adds words of its own, as "the company that I work for" does, more often brings in something new. */
function modifiersOf(tree: SentenceTree, { head, scored }: PlacedMention): string {
  if (scored.end > head + 1) return "after";
  return tree.dependents[head]!.some((word) => /^(amod|compound|nummod)$/.test(tree.relationOf(word)))
    ? "before"
    : "none";
}

function wordMatch({ lemma }: PlacedMention, chain: Chain): string {
  if (chain.nouns.has(lemma)) return "same noun";
  return chain.name?.words.includes(lemma) ? "noun in name" : chain.name ? "named" : "other noun";
}

/** How two mentions of one sentence stand in its tree. These carry the binding rules of grammar. */
function syntaxFeatures(tree: SentenceTree, mention: PlacedMention, other: PlacedMention): string[] {
  const features = [
    `${other.head > mention.head ? "later" : "earlier"} ${bucket(Math.abs(mention.head - other.head) >> 1)}`,
  ];
  const [own, theirs] = [clauseOf(tree, mention.head), clauseOf(tree, other.head)];
  const { up, down } = tree.pathBetween(mention.head, other.head);
  features.push(`path ${bucket(up.length)} up, ${Math.min(down.length, 3)} down`);
  if (tree.subjectOf(own.clause) === other.head)
    features.push(
      `subject of its clause, ${mention.role === "nmod:poss" ? "possessive" : own.isCore ? "core" : "oblique"}`,
    );
  else if (own.clause === theirs.clause)
    features.push(`same clause${own.isCore && theirs.isCore ? ", both core" : ""}`);
  if (up.length > 0 && down.length > 0) {
    const side = other.head > mention.head ? "later" : "earlier";
    features.push(`${side} under ${tree.relationOf(down[0]!)}, own under ${tree.relationOf(up.at(-1)!)}`);
  }
  return features;
}
