import type { TreebankSentence } from "../corpora/treebank.js";
import type { Parser } from "../host/parser.js";
import type { InputRecord } from "../parser/input.js";
import type { TokenSyntax } from "../text/syntax.js";
import { parseAll } from "./predict.js";
import { share } from "./tally.js";

/**
 * Accuracies over all tokens, punctuation included. As in the CoNLL 2018 task, LAS ignores the subtypes of
 * relations.
 */
export interface SyntaxReport {
  tokens: number;
  upos: number;
  lemmas: number;
  uas: number;
  las: number;
}

/** Parses a treebank's sentences from their gold tokens, and scores the result. */
export async function scoreSyntax(parser: Parser, gold: readonly TreebankSentence[]): Promise<SyntaxReport> {
  const guesses = (await parseAll(parser, gold.map(recordOfWords))).flatMap(
    ({ sentences }) => sentences[0]!.tokens,
  );
  const truths = gold.flat();
  const shareOf = (agree: (truth: TokenSyntax, guess: TokenSyntax) => boolean): number =>
    share(truths.filter((truth, index) => agree(truth, guesses[index]!)).length, truths.length);
  const kindOf = ({ relation }: TokenSyntax): string => relation.split(":")[0]!;
  return {
    tokens: truths.length,
    upos: shareOf((truth, guess) => truth.tag === guess.tag),
    lemmas: shareOf((truth, guess) => truth.lemma === guess.lemma),
    uas: shareOf((truth, guess) => truth.head === guess.head),
    las: shareOf((truth, guess) => truth.head === guess.head && kindOf(truth) === kindOf(guess)),
  };
}

/** A record with a treebank sentence's own tokens, and no targets. */
export function recordOfWords(words: TreebankSentence): InputRecord {
  let end = -1;
  const tokens = words.map(({ form }) => {
    end += 1 + form.length;
    return { start: end - form.length, end };
  });
  return { text: words.map(({ form }) => form).join(" "), tokens, targets: [] };
}
