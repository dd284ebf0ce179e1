import { basename } from "node:path";
import { FramespanError } from "../errors.js";
import { type Input, MAX_TEXT_LENGTH, textTooLong, UnreadRecord } from "../parser/input.js";
import { readLines } from "../text/read-lines.js";
import { readText, type Source, STANDARD_INPUT } from "../text/read-text.js";
import { readJsonLines } from "./read-json-lines.js";

/** `text` is one record. In `lines` and `paragraphs`, a record's id is the number of its first line. */
export const INPUT_FORMATS = ["text", "lines", "paragraphs", "jsonl"] as const;

export type InputFormat = (typeof INPUT_FORMATS)[number];

export interface ReadOptions {
  /** By default `jsonl` if the name or the first characters say so, and else `plainFormat`. */
  format?: InputFormat | undefined;
  plainFormat: InputFormat;
  encoding?: string | undefined;
}

/** Streams the records of a user's file. One that cannot be made out comes as an `UnreadRecord`. */
export async function* readRecords(source: Source, options: ReadOptions): AsyncGenerator<Input> {
  const rest = readText(source, options.encoding);
  let opening = "";
  while (/^[\s[{]{0,200}$/.test(opening)) {
    const next = await rest.next();
    if (next.done) break;
    opening += next.value;
  }
  const chunks = (async function* () {
    yield opening;
    yield* rest;
  })();
  const isJson = /\.(jsonl?|ndjson)(\.gz)?$/i.test(source.name) || /^\s*\{\s*"/.test(opening);
  if ((options.format ?? "jsonl") === "jsonl" && /^\s*\[\s*\{\s*"/.test(opening)) {
    throw new FramespanError(
      "INVALID_INPUT",
      `${source.name} is a JSON array. Give JSON Lines, with one record on each line (jq -c '.[]' makes them).`,
    );
  }
  const readers = { text: wholeText, lines, paragraphs, jsonl: jsonRecords };
  yield* readers[options.format ?? (isJson ? "jsonl" : options.plainFormat)](chunks, source.name);
}

async function* wholeText(chunks: AsyncIterable<string>, name: string): AsyncGenerator<Input> {
  const id = name === STANDARD_INPUT.name ? "1" : basename(name);
  let text = "";
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > MAX_TEXT_LENGTH) return yield new UnreadRecord(id, textTooLong());
  }
  yield { id, text };
}

async function* lines(chunks: AsyncIterable<string>): AsyncGenerator<Input> {
  for await (const { number, text } of readLines(chunks, MAX_TEXT_LENGTH)) {
    if (text.trim() !== "") yield { id: number, text };
  }
}

async function* paragraphs(chunks: AsyncIterable<string>): AsyncGenerator<Input> {
  let paragraph: { id: number; text: string } | undefined;
  for await (const { number, text } of readLines(chunks, MAX_TEXT_LENGTH)) {
    if (text.trim() === "") {
      if (paragraph) yield paragraph;
      paragraph = undefined;
    } else if (!paragraph) {
      paragraph = { id: number, text };
    } else if (paragraph.text.length <= MAX_TEXT_LENGTH) {
      paragraph.text += `\n${text}`;
    }
  }
  if (paragraph) yield paragraph;
}

async function* jsonRecords(chunks: AsyncIterable<string>, name: string): AsyncGenerator<Input> {
  let count = 0;
  for await (const line of readJsonLines(chunks, name)) {
    count++;
    // The parser checks the shape of each record.
    yield "error" in line ? new UnreadRecord(String(count), line.error) : (line.value as Input);
  }
}
