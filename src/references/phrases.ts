// Rules on the parts of a noun phrase, read off the tree. Offsets count tokens.
import type { SentenceTree } from "../parser/sentence-tree.js";
import type { Offsets } from "../text/span.js";
import { mayBeRelative } from "./pronouns.js";

/** What a phrase is introduced by, and is no part of what it refers to. */
const INTRODUCERS = /^(case|mark|cc|punct|cop|aux|nsubj)/;
/** What is said about a noun after it, or is joined to it. */
const ADDITIONS = /^(acl|advcl|appos|conj|parataxis|punct|case|list|dep)/;

/** The part of `within` that is a word's own phrase: no preposition before it, and no clause or conjunct after it. */
export function corePhraseOf(tree: SentenceTree, head: number, within: Offsets): Offsets {
  let { start, end } = tree.subtrees[head]!;
  for (const word of tree.dependents[head]!) {
    const { relation, text } = tree.tokens[word]!;
    if (text === "-" && isHyphenAt(tree, word)) continue;
    const subtree = tree.subtrees[word]!;
    if (word < head && INTRODUCERS.test(relation) && (relation !== "punct" || subtree.start === start))
      start = subtree.end;
    const isSetOff = tree.tokens[subtree.start]!.text === ",";
    if (word > head && (ADDITIONS.test(relation) || isSetOff)) end = Math.min(end, subtree.start);
  }
  [start, end] = [
    Math.max(start, Math.min(within.start, head)),
    Math.min(end, Math.max(within.end, head + 1)),
  ];
  while (end > head + 1 && /^[,.;:(-]$/.test(tree.tokens[end - 1]!.text)) end--;
  return { start, end };
}

/** The lemma of a head word, with whatever a hyphen ties to it: `self-government`. */
export function headWordOf(tree: SentenceTree, head: number): string {
  let [first, last] = [head, head];
  while (isHyphenAt(tree, first - 1)) first -= 2;
  while (isHyphenAt(tree, last + 1)) last += 2;
  let word = "";
  for (let token = first; token <= last; token++)
    word += token === head ? tree.lemmas[head] : tree.tokens[token]!.text.toLowerCase();
  return word;
}

/** Whether a token is a hyphen with no space on either side. */
export function isHyphenAt({ tokens }: SentenceTree, token: number): boolean {
  const [before, hyphen, after] = [tokens[token - 1], tokens[token], tokens[token + 1]];
  return hyphen?.text === "-" && before?.end === hyphen.start && after?.start === hyphen.end;
}

/** The noun that a relative pronoun stands for. It is undefined for any other word. */
export function antecedentOfRelative(tree: SentenceTree, word: number): number | undefined {
  if (!mayBeRelative(tree.tokens[word]!.text)) return undefined;
  for (let above = tree.tokens[word]!.head; above !== null; above = tree.tokens[above]!.head) {
    const { relation, head } = tree.tokens[above]!;
    // "That" is a demonstrative unless it opens the clause.
    const opens = tree.lemmas[word] !== "that" || word <= tree.subtrees[above]!.start + 1;
    if (relation.endsWith(":relcl")) return opens ? head! : undefined;
  }
  return undefined;
}

/**
 * A noun phrase that the tree has in pieces: its noun, and the later conjuncts and prepositional phrases that the tree
 * hangs on a word outside, as it may hang the "in Birchway" of "sold a stake in Birchway" on the verb.
 */
export function brokenPhraseIn(
  tree: SentenceTree,
  { start, end }: Offsets,
): { head: number; strays: number[] } | undefined {
  const tops: number[] = [];
  for (let token = start; token < end; token++) {
    const { head, tag } = tree.tokens[token]!;
    if ((head === null || head < start || head >= end) && !/^(PUNCT|ADP|CCONJ)$/.test(tag)) tops.push(token);
  }
  const [head, ...strays] = tops;
  const isStray = (word: number): boolean =>
    tree.relationOf(word) === "conj" ||
    (tree.relationOf(word) === "advcl" && tree.tokens[word]!.tag === "ADJ") ||
    (tree.child(word, "case") ?? -1) > head!;
  return strays.length > 0 && /^(NOUN|PROPN|NUM|SYM)$/.test(tree.tokens[head!]!.tag) && strays.every(isStray)
    ? { head: head!, strays }
    : undefined;
}
