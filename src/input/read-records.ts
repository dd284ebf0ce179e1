import { basename } from "node:path";
import type { FieldOptions } from "../fields/options.js";
import { peek } from "../files/peek.js";
import { readText, type Source, STANDARD_INPUT } from "../files/read-text.js";
import { readTwice } from "../files/read-twice.js";
import { type Input, type InputRecord, UnreadRecord } from "../parser/input.js";
import { type FormatOptions, formatOf, type InputFormat, showsFormat } from "./input-format.js";
import { contentId, type PlacedRecord } from "./placed-record.js";
import { readConllRecords } from "./read-conll-records.js";
import { readJsonRecords } from "./read-json-records.js";
import { readParagraphs, readTextLines, readTokenLines, readWholeText } from "./read-plain-text.js";
import { readTable } from "./table/read-table.js";

export { INPUT_FORMATS, type InputFormat } from "./input-format.js";

export interface ReadOptions extends FieldOptions, FormatOptions {
  encoding?: string | undefined;
}

interface Opened<Item> {
  format: InputFormat;
  records: AsyncGenerator<Item>;
}

/** Streams the records of a user's file, with ids. One that cannot be made out comes as an `UnreadRecord`. */
export async function* readRecords(source: Source, options: ReadOptions): AsyncGenerator<Input> {
  yield* (await openRecords(source, options)).records;
}

/** As `readRecords`, for a caller that must know the format first. */
export async function openRecords(source: Source, options: ReadOptions): Promise<Opened<Input>> {
  const { format, records } = await openPlacedRecords(source, options);
  const name = source === STANDARD_INPUT ? "1" : basename(source.name);
  async function* withIds(): AsyncGenerator<Input> {
    let count = 0;
    for await (const placed of records) {
      const { record, line } = placed;
      count++;
      const isTable = format === "csv" || format === "tsv";
      const place = format === "jsonl" || isTable ? count : (line ?? name);
      if (record instanceof UnreadRecord) yield new UnreadRecord(String(place), record.error);
      else if (format === "jsonl") yield record;
      else yield { id: isTable ? contentId(placed) : place, ...(record as InputRecord) };
    }
  }
  return { format, records: withIds() };
}

/** As `readRecords`, with each record's place and no id but the file's own. */
export async function* readPlacedRecords(
  source: Source,
  options: ReadOptions,
): AsyncGenerator<PlacedRecord & { format: InputFormat }> {
  const { format, records } = await openPlacedRecords(source, options);
  for await (const placed of records) yield { ...placed, format };
}

async function openPlacedRecords(source: Source, options: ReadOptions): Promise<Opened<PlacedRecord>> {
  const rest = readText(source, options.encoding);
  // Not awaited, since a pipe may be waiting for its next bytes.
  const close = (): void => void rest.return(undefined);
  const { opening, chunks } = await peek(rest, showsFormat);
  async function* records(format: InputFormat): AsyncGenerator<PlacedRecord> {
    try {
      yield* readAs(format, source, chunks, options);
    } finally {
      close();
    }
  }
  try {
    const format = formatOf(source.name, opening, options);
    return { format, records: records(format) };
  } catch (error) {
    close();
    throw error;
  }
}

function readAs(
  format: InputFormat,
  source: Source,
  chunks: AsyncIterable<string>,
  options: ReadOptions,
): AsyncIterable<PlacedRecord> {
  const twice = (read: typeof readTable): AsyncIterable<PlacedRecord> =>
    readTwice(source, options.encoding, chunks, (text) => read(text, source.name, options));
  switch (format) {
    case "text":
      return readWholeText(chunks);
    case "lines":
      return readTextLines(chunks);
    case "paragraphs":
      return readParagraphs(chunks);
    case "tokens":
      return readTokenLines(chunks);
    case "jsonl":
      return options.dateFields?.length
        ? twice(readJsonRecords)
        : readJsonRecords(() => chunks, source.name, options);
    case "csv":
    case "tsv":
      return twice(readTable);
    case "conllu":
    case "conllx":
      return readConllRecords(chunks, source.name);
  }
}
