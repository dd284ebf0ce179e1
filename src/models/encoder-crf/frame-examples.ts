import type { AnnotatedSentence } from "../../corpora/annotation.js";
import type { TrainingSentences } from "../../corpora/framenet/splits.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import type { WordPieces } from "../../text/word-pieces.js";
import { type AlignedSentence, align, type Example, exampleOf } from "./examples.js";
import type { UnitCounts } from "./unit-features.js";
import { UnitTally } from "./unit-tally.js";

export interface FrameSentences {
  fullText: TrainingSentences["fullText"];
  exemplars: AnnotatedSentence[];
  dev: AnnotatedSentence[];
}

/** The examples of each kind of sentence, and the counts that their features come from. */
export function frameExamplesOf(
  sentences: FrameSentences,
  lexicon: Lexicon,
  wordPieces: WordPieces,
): Record<keyof FrameSentences, Example[]> & { unitCounts: UnitCounts[] } {
  const matcher = new UnitMatcher(lexicon.inventory);
  const tally = new UnitTally();
  const documents = new Map<string, UnitTally>();
  const fullText = sentences.fullText.map((sentence) => {
    const aligned = align(sentence, true, lexicon, matcher);
    const own = documents.get(sentence.document) ?? new UnitTally();
    documents.set(sentence.document, own);
    for (const counter of [tally, own]) counter.addFullText(aligned);
    return { aligned, own };
  });
  const exemplars = broadestFirst(sentences.exemplars).map((sentence) => {
    const aligned = align(sentence, false, lexicon, matcher);
    const own = new UnitTally();
    for (const counter of [tally, own]) counter.addExemplar(aligned);
    return { aligned, own };
  });
  const dev = sentences.dev.map((sentence) => ({
    aligned: align(sentence, true, lexicon, matcher),
    own: new UnitTally(),
  }));
  const examplesOf = (part: { aligned: AlignedSentence; own: UnitTally }[]): Example[] =>
    part.flatMap(({ aligned, own }) => exampleOf(aligned, tally.without(own), wordPieces) ?? []);
  return {
    fullText: examplesOf(fullText),
    exemplars: examplesOf(exemplars),
    dev: examplesOf(dev),
    unitCounts: lexicon.inventory.units.map((_, unit) => tally.of(unit)),
  };
}

/**
 * Orders exemplars so that a part of an epoch, which is a prefix, teaches the most for its cost. It has some
 * of every lexical unit, in proportion to the root of their number, and prefers short ones with many roles.
 */
export function broadestFirst<Sentence extends AnnotatedSentence>(
  exemplars: readonly Sentence[],
): Sentence[] {
  const byUnit = new Map<string, Sentence[]>();
  for (const sentence of exemplars) {
    const unit = `${sentence.frames[0]!.frame} ${sentence.frames[0]!.lexicalUnit}`;
    if (!byUnit.get(unit)?.push(sentence)) byUnit.set(unit, [sentence]);
  }
  const cost = ({ text, frames }: AnnotatedSentence): number =>
    (text.length + 100) / (frames[0]!.arguments.length + 2);
  return [...byUnit.values()]
    .flatMap((own) =>
      own
        .sort((left, right) => cost(left) - cost(right))
        .map((sentence, rank) => ({ sentence, turn: (rank + 0.5) / Math.sqrt(own.length) })),
    )
    .sort((left, right) => left.turn - right.turn)
    .map(({ sentence }) => sentence);
}
