import type { MentionDocument } from "../corpora/mentions/document.js";
import type { TreebankSentence } from "../corpora/treebank.js";
import type { Parser } from "../host/parser.js";
import type { Sentence } from "../parser/document.js";
import { type Offsets, overlaps } from "../text/span.js";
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

/** Parses documents from their raw text, with a line for each sentence, and measures what their verbs get. */
export async function measureCoverage(
  parser: Parser,
  documents: readonly MentionDocument[],
): Promise<CoverageReport> {
  const words: Word[] = [];
  for (const document of documents) {
    const text = document.map((sentence) => sentence.text ?? sentence.words.join(" ")).join("\n");
    const { sentences } = await parser.parse(text);
    let end = 0;
    for (const { tree = [] } of document) {
      const own = tree.map((word): Word => {
        // The words of a contraction such as "gonna" may be spelt otherwise than in the text.
        const gap = text.slice(end, end + word.form.length + 4).indexOf(word.form);
        const start = end + Math.max(gap, 0);
        end = gap < 0 ? end : start + word.form.length;
        const place = { start, end };
        return {
          ...word,
          ...place,
          dependents: [],
          parsed: sentences.find((other) => overlaps(other, place)),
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
