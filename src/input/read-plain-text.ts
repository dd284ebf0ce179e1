import { readLines } from "../files/read-lines.js";
import { MAX_TEXT_LENGTH, textTooLong, UnreadRecord } from "../parser/input.js";
import { MAX_GIVEN_SENTENCE_TOKENS, sentenceTooLong } from "../parser/plan.js";
import type { Offsets } from "../text/span.js";
import { type PlacedRecord, unread } from "./placed-record.js";

export async function* readWholeText(chunks: AsyncIterable<string>): AsyncGenerator<PlacedRecord> {
  let text = "";
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > MAX_TEXT_LENGTH) return yield { record: new UnreadRecord("1", textTooLong()) };
  }
  yield { record: { text } };
}

export async function* readTextLines(
  chunks: AsyncIterable<string>,
): AsyncGenerator<{ line: number; record: { text: string } }> {
  for await (const { number, text } of readLines(chunks, MAX_TEXT_LENGTH)) {
    if (!isBlank(text)) yield { line: number, record: { text } };
  }
}

/** Reads each line as one sentence, whose tokens are separated by white space. */
export async function* readTokenLines(chunks: AsyncIterable<string>): AsyncGenerator<PlacedRecord> {
  for await (const { line, record } of readTextLines(chunks)) {
    const tokens: Offsets[] = [];
    for (const { index, 0: token } of record.text.matchAll(/\S+/g)) {
      if (tokens.push({ start: index, end: index + token.length }) > MAX_GIVEN_SENTENCE_TOKENS) break;
    }
    yield tokens.length > MAX_GIVEN_SENTENCE_TOKENS
      ? unread(line, sentenceTooLong())
      : { line, record: { ...record, tokens } };
  }
}

export async function* readParagraphs(chunks: AsyncIterable<string>): AsyncGenerator<PlacedRecord> {
  let paragraph: { line: number; record: { text: string } } | undefined;
  for await (const { number, text } of readLines(chunks, MAX_TEXT_LENGTH)) {
    if (isBlank(text)) {
      if (paragraph) yield paragraph;
      paragraph = undefined;
    } else if (!paragraph) {
      paragraph = { line: number, record: { text } };
    } else if (paragraph.record.text.length <= MAX_TEXT_LENGTH) {
      paragraph.record.text += `\n${text}`;
    }
  }
  if (paragraph) yield paragraph;
}

/**
 * Whether a line is blank. One that was cut at the length limit is not, since it may have had words further
 * on.
 */
function isBlank(line: string): boolean {
  return line.length <= MAX_TEXT_LENGTH && line.trim() === "";
}
