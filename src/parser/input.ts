import { z } from "zod";
import { FramespanError } from "../errors.js";
import type { Offsets } from "../text/span.js";
import { validate } from "../validate.js";

/** The longest text of one record, in UTF-16 code units: some thousands of pages. */
export const MAX_TEXT_LENGTH = 10_000_000;

/** A text, with whatever the caller knows of it already. Other keys become the Document's `metadata`. */
export interface InputRecord {
  id?: string | number | null | undefined;
  text: string;
  /** The tokens to use in place of the parser's own. They must be in order, and must not overlap. */
  tokens?: readonly Offsets[] | null | undefined;
  /**
   * The targets to analyse, in place of those that the parser would find. A target's `frame`, if given, is
   * kept.
   */
  targets?: readonly { spans: readonly Offsets[]; frame?: string | null | undefined }[] | null | undefined;
  /** Which page each stretch of the text is from, in order. A sentence gets the page on which it begins. */
  pageSpans?: readonly PageSpan[] | null | undefined;
  [key: string]: unknown;
}

export interface PageSpan extends Offsets {
  page: number;
}

/** Marks a record as one sentence, in a stream whose other records are texts. A symbol cannot clash with metadata. */
export const ONE_SENTENCE = Symbol("one sentence");

export type Input = string | InputRecord;

/** A record whose offsets all lie within its text. */
export interface CheckedRecord {
  text: string;
  metadata: Record<string, unknown>;
  tokens: Offsets[] | undefined;
  targets: { spans: Offsets[]; frame?: string | null | undefined }[] | undefined;
  pageSpans?: PageSpan[] | undefined;
  isOneSentence?: true;
}

const offsets = z.object({ start: z.int(), end: z.int() });

const recordSchema = z.object({
  id: z.union([z.string(), z.number()], "expected a string or a number").nullish(),
  text: z.string(),
  tokens: z.array(offsets).nullish(),
  targets: z
    .array(
      z.object({ spans: z.array(offsets).min(1, "expected at least one span"), frame: z.string().nullish() }),
    )
    .nullish(),
  pageSpans: z.array(offsets.extend({ page: z.int32() })).nullish(),
});

export function invalidInput(problem: string): FramespanError {
  return new FramespanError("INVALID_INPUT", `The input is not valid: ${problem}.`);
}

/**
 * The record's own id, or else its number in the stream. It accepts an invalid record too, so that the error
 * can name it.
 */
export function idOf(input: unknown, number: number): string {
  const id = (input as Partial<InputRecord> | null | undefined)?.id;
  return String(typeof id === "string" || typeof id === "number" ? id : number);
}

export function checkRecord(input: unknown): CheckedRecord {
  const record = typeof input === "string" ? { text: input } : input;
  const { text, tokens, targets, pageSpans } = validate(recordSchema, record, invalidInput);
  if (text.length > MAX_TEXT_LENGTH) throw textTooLong();
  checkInOrder(text, tokens ?? [], "tokens", "token");
  checkInOrder(text, pageSpans ?? [], "pageSpans", "span");
  for (const [index, { spans }] of (targets ?? []).entries()) {
    for (const [place, span] of spans.entries())
      checkOffsets(text, span, `targets[${index}].spans[${place}]`);
  }
  const metadata = Object.entries(record as object).filter(
    ([key]) => !Object.hasOwn(recordSchema.shape, key),
  );
  return {
    text,
    metadata: Object.fromEntries(metadata),
    tokens: tokens ?? undefined,
    targets: targets ?? undefined,
    pageSpans: pageSpans ?? undefined,
    ...(ONE_SENTENCE in (record as object) && { isOneSentence: true }),
  };
}

export function textTooLong(): FramespanError {
  return new FramespanError(
    "INPUT_TOO_LARGE",
    `A text may have at most ${MAX_TEXT_LENGTH.toLocaleString("en")} characters. Split it into several records (for a text file, use --input-format paragraphs).`,
  );
}

function checkInOrder(text: string, spans: readonly Offsets[], key: string, noun: string): void {
  for (const [index, span] of spans.entries()) {
    checkOffsets(text, span, `${key}[${index}]`);
    if (span.start < (spans[index - 1]?.end ?? 0))
      throw invalidInput(`${key}[${index}] starts before the ${noun} before it ends`);
  }
}

function checkOffsets(text: string, { start, end }: Offsets, name: string): void {
  const place = `${name} (${start} to ${end})`;
  if (start < 0 || end > text.length)
    throw invalidInput(`${place} is outside the text, whose length is ${text.length}`);
  if (start >= end) throw invalidInput(`${place} is empty, since an end is excluded`);
  if ([start, end].some((offset) => (text.codePointAt(offset - 1) ?? 0) > 0xffff)) {
    throw invalidInput(`${place} cuts a character in two, since offsets count UTF-16 code units`);
  }
}

/**
 * A placeholder for a record that a file's reader could not read. It carries the error through the pipeline,
 * so that the failure is reported in the record's own position.
 */
export class UnreadRecord implements InputRecord {
  [key: string]: unknown;
  readonly text = "";

  constructor(
    readonly id: string,
    readonly error: FramespanError,
  ) {}
}
