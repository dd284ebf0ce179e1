import type { TreebankSentence } from "../../corpora/treebank.js";
import { lemmaRuleOf } from "../../lexicon/lemma-rules.js";
import { lemmaKey, type SyntaxLabels } from "../../models/encoder-crf/syntax-labels.js";
import { type EncoderInput, encoderInputOf, WINDOW_PIECES } from "../../models/encoder-crf/window.js";
import { plainForm } from "../../text/plain-form.js";
import type { WordPieces } from "../../text/word-pieces.js";

/** One line of a prepared treebank file. A root is its own head, and a label that is not known is -1. */
export interface SyntaxExample extends EncoderInput {
  tree: [tag: number, lemmaRule: number, head: number, relation: number][];
}

/** A rarer rule is mostly the correction of a slip. */
const MIN_RULE_COUNT = 3;

const SETTLED_SHARE = 0.9;

const ruleKey = ({ form, lemma }: TreebankSentence[number]): string =>
  JSON.stringify(lemmaRuleOf(form, lemma));

export function syntaxLabelsOf(sentences: readonly TreebankSentence[]): SyntaxLabels {
  const words = sentences.flat();
  const counts = new Map<string, number>();
  for (const key of words.filter(({ lemma }) => lemma !== "_").map(ruleKey))
    counts.set(key, (counts.get(key) ?? 0) + 1);
  const rules = [...counts.keys()].filter((key) => counts.get(key)! >= MIN_RULE_COUNT);
  return {
    tags: [...new Set(words.map(({ tag }) => tag))].sort(),
    relations: [...new Set(words.map(({ relation }) => relation))].sort(),
    // The first rule fits any form.
    lemmaRules: [...new Set([JSON.stringify([false, 0, ""]), ...rules.sort()])].map((key) => JSON.parse(key)),
    lemmas: settledLemmas(words),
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

/** The examples of the sentences that fit one window. */
export function syntaxExamplesOf(
  sentences: readonly TreebankSentence[],
  labels: SyntaxLabels,
  wordPieces: WordPieces,
): SyntaxExample[] {
  const rules = new Map(labels.lemmaRules.map((rule, index) => [JSON.stringify(rule), index]));
  return sentences.flatMap((words) => {
    const pieces = words.map(({ form }) => wordPieces.of(plainForm(form)));
    if (pieces.flat().length > WINDOW_PIECES) return [];
    return {
      ...encoderInputOf(
        words.map(({ form }) => form),
        pieces,
        wordPieces,
      ),
      tree: words.map((word, place): SyntaxExample["tree"][number] => [
        labels.tags.indexOf(word.tag),
        rules.get(ruleKey(word)) ?? -1,
        word.head ?? place,
        labels.relations.indexOf(word.relation),
      ]),
    };
  });
}
