import { FramespanError } from "../errors.js";
import { knownWordsOf } from "../lexicon/known-words.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { type Aside, asidesOf } from "../text/asides.js";
import { bisect } from "../text/bisect.js";
import { joinBrokenWords } from "../text/broken-words.js";
import { type SentenceInLanguage, withLanguages } from "../text/language.js";
import { mendedSpelling } from "../text/mend-spelling.js";
import { splitSentences } from "../text/sentences.js";
import { type Offsets, type Span, spanOf, tokensUnder } from "../text/span.js";
import { tokensIn } from "../text/tokenize.js";
import type { SentenceJob } from "./analysis.js";
import { type CheckedRecord, invalidInput, type PageSpan } from "./input.js";
import type { CheckedParseOptions } from "./options.js";

/**
 * The most tokens in a sentence that the caller marks out, which bounds a job's memory. The sentences that
 * the parser finds are far shorter.
 */
export const MAX_GIVEN_SENTENCE_TOKENS = 20_000;

/** A sentence that is ready for a worker. */
export interface PlannedSentence extends SentenceInLanguage {
  job: SentenceJob;
  /** The spans of the job's targets, as the caller gave them. */
  givenSpans: Offsets[][];
  page?: number | undefined;
}

/**
 * Lazily cuts a record into sentences and tokens, and assigns each given target to its sentence. Any error in
 * the record is thrown before the first sentence is yielded.
 */
export function* planSentences(
  record: CheckedRecord,
  options: CheckedParseOptions,
  lexicon: Lexicon,
): Generator<PlannedSentence> {
  const { text, targets, pageSpans = [] } = record;
  const isWord = knownWordsOf(lexicon);
  const tokens =
    record.tokens?.map((token) => spanOf(text, token)) ?? joinBrokenWords(text, tokensIn(text), isWord);
  const extents = (targets ?? []).map(({ spans }) => ({
    start: spans.reduce((start, span) => Math.min(start, span.start), text.length),
    end: spans.reduce((end, span) => Math.max(end, span.end), 0),
  }));
  const sentences = withLanguages(
    options.sentences === "given" || record.isOneSentence
      ? oneSentence(tokens)
      : splitSentences(text, tokens, extents, isWord),
    isWord,
  );
  const plan = ({ tokens: own, english }: SentenceInLanguage): PlannedSentence => ({
    tokens: own,
    english,
    job: {
      tokens: own.map((token, index) => (english ? mendedSpelling(token, own[index - 1]) : token.text)),
      asides: english ? asidesOf(text, own) : own.map(foreignAside),
      targets: targets && [],
      alternatives: options.alternatives,
    },
    givenSpans: [],
    page: pageAt(pageSpans, own[0]!.start),
  });
  if (!targets) {
    for (const sentence of sentences) yield plan(sentence);
    return;
  }
  const planned = Array.from(sentences, plan);
  if (planned.some((sentence) => sentence.tokens.length > MAX_GIVEN_SENTENCE_TOKENS)) {
    throw new FramespanError(
      "INPUT_TOO_LARGE",
      `No sentence ends within a target, and these targets hold more than ${MAX_GIVEN_SENTENCE_TOKENS.toLocaleString("en")} tokens in one. Check their offsets.`,
    );
  }
  for (const [index, { spans, frame }] of targets.entries()) {
    const sentence = planned[bisect(planned, (other) => other.tokens.at(-1)!.end <= extents[index]!.start)];
    const under = tokensUnder(sentence?.tokens ?? [], spans);
    if (!sentence || under.length === 0) throw invalidInput(`targets[${index}] covers no token`);
    sentence.job.targets!.push({
      tokens: under,
      frame: frame == null ? undefined : lexicon.frameIndex(lexicon.expectFrame(frame).name),
    });
    sentence.givenSpans.push(spans);
  }
  for (const { tokens: own, english, job } of planned) {
    if (job.targets!.length === 0) continue;
    // A given target is analysed, whatever its words and their language.
    const given = new Set(job.targets!.flatMap((target) => target.tokens));
    job.asides = (english ? job.asides! : asidesOf(text, own)).filter(({ token }) => !given.has(token));
  }
  yield* planned;
}

/** The model reads none of a sentence that is not English. */
function foreignAside({ text }: Span, token: number): Aside {
  return { token, tag: /^\p{P}/u.test(text) ? "PUNCT" : "X" };
}

function pageAt(pageSpans: readonly PageSpan[], offset: number): number | undefined {
  const span = pageSpans[bisect(pageSpans, ({ end }) => end <= offset)];
  return span && span.start <= offset ? span.page : undefined;
}

function oneSentence(tokens: Iterable<Span>): Span[][] {
  const sentence: Span[] = [];
  for (const token of tokens) {
    if (sentence.push(token) > MAX_GIVEN_SENTENCE_TOKENS) throw sentenceTooLong();
  }
  return sentence.length > 0 ? [sentence] : [];
}

export function sentenceTooLong(): FramespanError {
  return new FramespanError(
    "INPUT_TOO_LARGE",
    `A given sentence may have at most ${MAX_GIVEN_SENTENCE_TOKENS.toLocaleString("en")} tokens. Let the parser find the sentences of this text.`,
  );
}
