import type { TreebankSentence } from "../../corpora/treebank.js";
import { lemmaRuleOf } from "../../lexicon/lemma-rules.js";
import { lemmaKey } from "../../lexicon/lemmatiser.js";
import type { SyntaxLabels } from "../../models/encoder-crf/syntax-labels.js";
import type { Layers } from "./examples.js";

/** A rarer rule is mostly the correction of a slip. */
const MIN_RULE_COUNT = 3;

const SETTLED_SHARE = 0.9;

const ruleKey = ({ form, lemma }: TreebankSentence[number]): string =>
  JSON.stringify(lemmaRuleOf(form, lemma));

export function syntaxLabelsOf(sentences: readonly TreebankSentence[]): SyntaxLabels {
  const words = sentences.flat();
  const lemmatised = words.filter((_, place) => hasOwnLemma(words, place));
  const counts = new Map<string, number>();
  for (const key of lemmatised.map(ruleKey)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const rules = [...counts.keys()].filter((key) => counts.get(key)! >= MIN_RULE_COUNT);
  return {
    tags: [...new Set(words.map(({ tag }) => tag))].sort(),
    relations: [...new Set(words.map(({ relation }) => relation))].sort(),
    // The first rule fits any form.
    lemmaRules: [...new Set([JSON.stringify([false, 0, ""]), ...rules.sort()])].map((key) => JSON.parse(key)),
    lemmas: settledLemmas(lemmatised),
  };
}

/** The inflected words to which the treebank, more than once, nearly always gives one lemma under a tag. */
function settledLemmas(words: TreebankSentence): [string, string][] {
  const seen = new Map<string, string[]>();
  for (const { form, tag, lemma } of words) {
    if (!seen.get(lemmaKey(form, tag))?.push(lemma)) seen.set(lemmaKey(form, tag), [lemma]);
  }
  return [...seen].flatMap(([key, lemmas]): [string, string][] => {
    const middle = lemmas.sort()[lemmas.length >> 1]!;
    const isSettled =
      lemmas.length > 1 && lemmas.filter((lemma) => lemma === middle).length >= SETTLED_SHARE * lemmas.length;
    return isSettled && /^[a-z]+$/.test(middle) && !key.endsWith(` ${middle}`) ? [[key, middle]] : [];
  });
}

/** Gives a function that writes a tree in the numbers of some labels. */
export function treeNumbering(labels: SyntaxLabels): (words: TreebankSentence) => Layers["tree"] {
  const rules = new Map(labels.lemmaRules.map((rule, index) => [JSON.stringify(rule), index]));
  return (words) =>
    words.map((word, place) => [
      labels.tags.indexOf(word.tag),
      hasOwnLemma(words, place) ? (rules.get(ruleKey(word)) ?? -1) : -1,
      word.head ?? place,
      labels.relations.indexOf(word.relation),
    ]);
}

/** Where a word was typed in two halves, as in "over priced", the treebank gives the first the lemma of the whole. */
function hasOwnLemma(words: TreebankSentence, place: number): boolean {
  return words[place]!.lemma !== "_" && words[place + 1]?.relation !== "goeswith";
}
