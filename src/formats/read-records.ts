import { basename } from "node:path";
import { FramespanError } from "../errors.js";
import { type Input, type InputRecord, MAX_TEXT_LENGTH, textTooLong, UnreadRecord } from "../parser/input.js";
import { readLines } from "../text/read-lines.js";
import { readText, type Source, STANDARD_INPUT } from "../text/read-text.js";
import { readTwice } from "../text/read-twice.js";
import type { FieldOptions } from "./fields/options.js";
import { contentId, type PlacedRecord } from "./placed-record.js";
import { readJsonRecords } from "./read-json-records.js";
import { readTable } from "./table/read-table.js";

/** `text` is one record. `csv` and `tsv` are read alike, since the header shows the delimiter. */
export const INPUT_FORMATS = ["text", "lines", "paragraphs", "jsonl", "csv", "tsv"] as const;

export type InputFormat = (typeof INPUT_FORMATS)[number];

export interface ReadOptions extends FieldOptions {
  /** By default what the name, the first characters or a `textField` show, and else `plainFormat`. */
  format?: InputFormat | undefined;
  plainFormat: InputFormat;
  encoding?: string | undefined;
}

/** Streams the records of a user's file, with ids. One that cannot be made out comes as an `UnreadRecord`. */
export async function* readRecords(source: Source, options: ReadOptions): AsyncGenerator<Input> {
  let count = 0;
  for await (const { record, line, format } of readPlacedRecords(source, options)) {
    count++;
    const name = source === STANDARD_INPUT ? "1" : basename(source.name);
    if (record instanceof UnreadRecord) yield new UnreadRecord(line ? String(count) : name, record.error);
    else if (format === "jsonl") yield record;
    else {
      const fields = record as InputRecord;
      yield { id: format === "csv" || format === "tsv" ? contentId(fields) : (line ?? name), ...fields };
    }
  }
}

/** As `readRecords`, with each record's place and no id but the file's own. */
export async function* readPlacedRecords(
  source: Source,
  options: ReadOptions,
): AsyncGenerator<PlacedRecord & { format: InputFormat }> {
  const rest = readText(source, options.encoding);
  try {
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
    const format = formatOf(source.name, opening, options);
    const twice = (read: typeof readTable) =>
      readTwice(source, options.encoding, chunks, (text) => read(text, source.name, options));
    const readers: Record<InputFormat, () => AsyncIterable<PlacedRecord>> = {
      text: () => wholeText(chunks),
      lines: () => lines(chunks),
      paragraphs: () => paragraphs(chunks),
      jsonl: () =>
        options.dateFields?.length
          ? twice(readJsonRecords)
          : readJsonRecords(() => chunks, source.name, options),
      csv: () => twice(readTable),
      tsv: () => twice(readTable),
    };
    for await (const placed of readers[format]()) yield { ...placed, format };
  } finally {
    // A pipe may be waiting for its next bytes.
    void rest.return(undefined);
  }
}

function formatOf(
  name: string,
  opening: string,
  { format, plainFormat, textField }: ReadOptions,
): InputFormat {
  if ((format ?? "jsonl") === "jsonl" && /^\s*\[\s*\{\s*"/.test(opening)) {
    throw new FramespanError(
      "INVALID_INPUT",
      `${name} is a JSON array. Give JSON Lines, with one record on each line (jq -c '.[]' makes them).`,
    );
  }
  if (format) return format;
  if (/\.(jsonl?|ndjson)(\.gz)?$/i.test(name) || /^\s*\{\s*"/.test(opening)) return "jsonl";
  return /\.(csv|tsv|tab)(\.gz)?$/i.test(name) || textField !== undefined ? "csv" : plainFormat;
}

async function* wholeText(chunks: AsyncIterable<string>): AsyncGenerator<PlacedRecord> {
  let text = "";
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > MAX_TEXT_LENGTH) return yield { record: new UnreadRecord("1", textTooLong()) };
  }
  yield { record: { text } };
}

async function* lines(chunks: AsyncIterable<string>): AsyncGenerator<PlacedRecord> {
  for await (const { number, text } of readLines(chunks, MAX_TEXT_LENGTH)) {
    if (text.trim() !== "") yield { line: number, record: { text } };
  }
}

async function* paragraphs(chunks: AsyncIterable<string>): AsyncGenerator<PlacedRecord> {
  let paragraph: { line: number; record: { text: string } } | undefined;
  for await (const { number, text } of readLines(chunks, MAX_TEXT_LENGTH)) {
    if (text.trim() === "") {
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
