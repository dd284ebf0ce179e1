import type { AnnotatedSentence } from "../../corpora/annotation.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { type UnitCounts, unitFeatures } from "../../models/encoder-crf/unit-features.js";
import type { WordPieces } from "../../text/word-pieces.js";
import { type AlignedSentence, align } from "../align.js";
import { broadestFirst } from "../broadest-first.js";
import type { TrainingCorpora } from "./corpora.js";
import { type Example, exampleOf, type Layers } from "./examples.js";
import { UnitTally } from "./unit-tally.js";

type FrameSentences = Pick<
  TrainingCorpora,
  "fullText" | "exemplars" | "devExemplars" | "definitionExamples"
> & {
  dev: AnnotatedSentence[];
};

type CountsOf = (unit: number) => UnitCounts;

/** The examples of each kind of sentence, and the counts that their features come from. */
export function frameExamplesOf(
  sentences: FrameSentences,
  lexicon: Lexicon,
  matcher: UnitMatcher,
  wordPieces: WordPieces,
): Record<keyof FrameSentences, Example[]> & { unitCounts: UnitCounts[] } {
  const tally = new UnitTally();
  const documents = new Map<string, UnitTally>();
  const fullText = sentences.fullText.map((sentence) => {
    const aligned = align(sentence, true, lexicon, matcher);
    const own = documents.get(sentence.document) ?? new UnitTally();
    documents.set(sentence.document, own);
    for (const counter of [tally, own]) counter.addFullText(aligned);
    return { aligned, countsOf: tally.without(own) };
  });
  const exemplars = broadestFirst(sentences.exemplars).map((sentence) => {
    const aligned = align(sentence, false, lexicon, matcher);
    const own = new UnitTally();
    for (const counter of [tally, own]) counter.addExemplar(aligned);
    return { aligned, countsOf: tally.without(own) };
  });
  const uncounted = (part: readonly AnnotatedSentence[], isComplete: boolean): Example[] =>
    part.flatMap((sentence) =>
      frameExampleOf(align(sentence, isComplete, lexicon, matcher), (unit) => tally.of(unit), wordPieces),
    );
  return {
    fullText: fullText.flatMap(({ aligned, countsOf }) => frameExampleOf(aligned, countsOf, wordPieces)),
    exemplars: exemplars.flatMap(({ aligned, countsOf }) =>
      frameExampleOf(amongAnnotatedUnits(aligned, countsOf), countsOf, wordPieces),
    ),
    definitionExamples: uncounted(sentences.definitionExamples, false),
    dev: uncounted(sentences.dev, true),
    devExemplars: uncounted(sentences.devExemplars, false),
    unitCounts: lexicon.inventory.units.map((_, unit) => tally.of(unit)),
  };
}

/** The example for a sentence, or none if it has no target. */
export function frameExampleOf(
  sentence: AlignedSentence,
  countsOf: CountsOf,
  wordPieces: WordPieces,
): Example | [] {
  if (!sentence.candidates.some(({ gold }) => gold)) return [];
  const words = sentence.tokens.map(({ text }) => text);
  return exampleOf(words, { candidates: withFeatures(sentence, countsOf) }, wordPieces);
}

export function withFeatures(
  { candidates, phrases }: Pick<AlignedSentence, "candidates" | "phrases">,
  countsOf: CountsOf,
): Layers["candidates"] {
  const rounded = (value: number): number => Math.round(value * 1000) / 1000;
  return candidates.map((candidate) => ({
    ...candidate,
    features: candidate.units.map((unit) =>
      unitFeatures(countsOf(unit), candidate.tokens, phrases).map(rounded),
    ),
  }));
}

/**
 * Leaves out the lexical units that have no other annotated sentence. Exemplars were collected unit by unit, so
 * such a unit never wins among them, and would be learnt as a sense that nobody uses.
 */
function amongAnnotatedUnits(sentence: AlignedSentence, countsOf: CountsOf): AlignedSentence {
  const isAnnotated = (unit: number): boolean => {
    const [inFullText, , , inExemplars] = countsOf(unit);
    return inFullText + inExemplars > 0;
  };
  return {
    ...sentence,
    candidates: sentence.candidates.map((candidate) => ({
      ...candidate,
      units: candidate.units.filter(isAnnotated),
    })),
  };
}
