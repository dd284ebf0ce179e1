import type { AnnotatedSentence } from "../../corpora/annotation.js";
import type { TrainingSentences } from "../../corpora/framenet/splits.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import type { UnitCounts } from "../../models/encoder-crf/unit-features.js";
import type { WordPieces } from "../../text/word-pieces.js";
import { type AlignedSentence, align } from "../align.js";
import { broadestFirst } from "../broadest-first.js";
import { type Example, exampleOf } from "./examples.js";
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
