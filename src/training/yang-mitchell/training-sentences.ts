import type { Lexicon } from "../../lexicon/lexicon.js";
import { isPropBank } from "../../lexicon/propbank.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { Tree } from "../../models/tree.js";
import { type Words, wordsOf } from "../../models/yang-mitchell/sequence-features.js";
import type { TokenSyntax } from "../../text/syntax.js";
import type { WordPieces } from "../../text/word-pieces.js";
import { type AlignedSentence, align } from "../align.js";
import type { Sentence } from "./corpus.js";

/** A sentence as the networks see it, with its gold instances in token numbers. */
export interface TrainingSentence extends Pick<AlignedSentence, "candidates"> {
  words: Words;
  /** Empty for a sentence that has not been parsed. Seq needs none. */
  tree: Tree;
}

export function* trainingSentencesOf(
  sentences: readonly (Sentence & { syntax?: TokenSyntax[] })[],
  lexicon: Lexicon,
  wordPieces: WordPieces,
): Generator<TrainingSentence> {
  const matcher = new UnitMatcher(lexicon.inventory);
  for (const sentence of sentences) {
    // Only a PropBank bundle finds its own targets, so only it needs the words that are not targets as
    // negative examples.
    const { tokens, candidates } = align(sentence, isPropBank(lexicon.inventory), lexicon, matcher);
    const words = wordsOf(
      tokens.map(({ text }) => text),
      wordPieces,
    );
    yield { words, candidates, tree: new Tree(sentence.syntax ?? []) };
  }
}
