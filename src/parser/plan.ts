import { FramespanError } from "../errors.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { splitSentences } from "../text/sentences.js";
import { type Offsets, type Span, spanOf, tokensUnder } from "../text/span.js";
import { tokenize } from "../text/tokenize.js";
import type { SentenceJob } from "./analysis.js";
import { type CheckedRecord, invalidInput } from "./input.js";
import type { CheckedParseOptions } from "./options.js";

/** A sentence that is ready for a worker. */
export interface PlannedSentence {
  tokens: Span[];
  job: SentenceJob;
  /** The spans of the job's targets, as the caller gave them. */
  givenSpans: Offsets[][];
}

/** Cuts a record into sentences and tokens, and hands each given target to its sentence. */
export function planSentences(
  record: CheckedRecord,
  options: CheckedParseOptions,
  lexicon: Lexicon,
): PlannedSentence[] {
  const { text, targets } = record;
  const tokens = record.tokens?.map((token) => spanOf(text, token)) ?? tokenize(text);
  const extents = (targets ?? []).map(({ spans }) => ({
    start: spans.reduce((start, span) => Math.min(start, span.start), text.length),
    end: spans.reduce((end, span) => Math.max(end, span.end), 0),
  }));
  const intervals =
    options.sentences === "given" && tokens.length > 0
      ? [{ start: 0, end: tokens.length }]
      : splitSentences(text, tokens, extents);
  const sentences = intervals.map(({ start, end }): PlannedSentence => {
    const own = tokens.slice(start, end);
    return {
      tokens: own,
      job: { tokens: own.map((token) => token.text), targets: targets && [], rivals: options.alternatives },
      givenSpans: [],
    };
  });
  for (const [index, { spans, frame }] of (targets ?? []).entries()) {
    const sentence = sentences.find((candidate) => candidate.tokens.at(-1)!.end > extents[index]!.start);
    const under = tokensUnder(sentence?.tokens ?? [], spans);
    if (!sentence || under.length === 0) throw invalidInput(`targets[${index}] covers no token`);
    sentence.job.targets!.push({
      tokens: under,
      frame: frame == null ? undefined : frameIndexOf(frame, lexicon),
    });
    sentence.givenSpans.push(spans);
  }
  return sentences;
}

function frameIndexOf(name: string, lexicon: Lexicon): number {
  const index = lexicon.frameIndex(name);
  if (index !== undefined) return index;
  const { frames, release } = lexicon.inventory;
  const meant = frames.find((frame) => frame.name.toLowerCase() === name.toLowerCase().replaceAll(" ", "_"));
  throw new FramespanError(
    "UNKNOWN_FRAME",
    `FrameNet ${release} has no frame named "${name}".${meant ? ` Did you mean "${meant.name}"?` : ""}`,
  );
}
