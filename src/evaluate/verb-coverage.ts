import type { TreebankSentence } from "../corpora/treebank.js";
import type { Sentence } from "../parser/document.js";
import { type Offsets, overlaps } from "../text/span.js";
import type { RawDocument } from "./raw-documents.js";
import { share } from "./tally.js";

/** Shares of the words of raw documents. The gold tree says which are main verbs (`VERB`) and plural nouns. */
export interface CoverageReport {
  verbs: number;
  withFrame: number;
  /** With a frame or a predicate. */
  withAnswer: number;
  /** Of the verbs with a subject and an object: both lie inside arguments of its frame, or of its predicate. */
  withSubjectAndObject: number;
  verbLemmas: number;
  pluralLemmas: number;
}

/** A gold word, with where it stands in its document's text, and the parsed sentence that has it. */
type Word = TreebankSentence[number] & Offsets & { dependents: Word[]; parsed: Sentence | undefined };

/** Measures what the verbs of raw documents get. */
export function measureCoverage(documents: readonly RawDocument[]): CoverageReport {
  const words: Word[] = [];
  for (const { gold, places, parsed } of documents) {
    for (const [sentence, { tree = [] }] of gold.entries()) {
      const own = tree.map((word, token): Word => {
        const place = places[sentence]![token]!;
        return {
          ...word,
          ...place,
          dependents: [],
          parsed: parsed.sentences.find((other) => overlaps(other, place)),
        };
      });
      for (const word of own) if (word.head !== null) own[word.head]!.dependents.push(word);
      words.push(...own);
    }
  }
  const shareOf = (among: Word[], holds: (word: Word) => boolean): number =>
    share(among.filter(holds).length, among.length);
  const verbs = words.filter(({ tag }) => tag === "VERB");
  const plurals = words.filter(
    ({ tag, form, lemma }) => tag === "NOUN" && form.toLowerCase() !== lemma.toLowerCase(),
  );
  return {
    verbs: verbs.length,
    withFrame: shareOf(verbs, (verb) => answersOf(verb).some((answer) => "frame" in answer)),
    withAnswer: shareOf(verbs, (verb) => answersOf(verb).length > 0),
    withSubjectAndObject: shareOf(
      verbs.filter((verb) => subjectAndObjectOf(verb).every(Boolean)),
      coversBoth,
    ),
    verbLemmas: shareOf(verbs, hasRightLemma),
    pluralLemmas: shareOf(plurals, hasRightLemma),
  };
}

function answersOf(word: Word): (Sentence["frames"] | Sentence["predicates"])[number][] {
  const { frames = [], predicates = [] } = word.parsed ?? {};
  return [...frames, ...predicates].filter(({ target }) => target.some((span) => overlaps(span, word)));
}

function subjectAndObjectOf({ dependents }: Word): (Word | undefined)[] {
  return ["nsubj", "obj"].map((wanted) => dependents.find(({ relation }) => relation === wanted));
}

function coversBoth(verb: Word): boolean {
  return answersOf(verb).some((answer) =>
    subjectAndObjectOf(verb).every((word) =>
      answer.arguments.some(({ spans }) => spans.some((span) => overlaps(span, word!))),
    ),
  );
}

function hasRightLemma(word: Word): boolean {
  return (
    word.parsed?.tokens.find((token) => overlaps(token, word))?.lemma.toLowerCase() ===
    word.lemma.toLowerCase()
  );
}
