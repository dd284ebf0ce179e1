// Chooses a source's reader. A reader that needs a library is imported only when a file of its format comes.
import type { FieldOptions } from "../fields/options.js";
import { peek } from "../files/peek.js";
import { readBytes, readText, type Source } from "../files/read-text.js";
import { readTwice } from "../files/read-twice.js";
import { inStandardColumns } from "./conll-columns.js";
import {
  binaryFormatOf,
  type FormatOptions,
  showsFormat,
  showsHeaders,
  showsSignature,
  textFormatOf,
} from "./detect-format.js";
import type { EmptyOptions } from "./empty-records.js";
import { formatOfName, type InputFormat, isBinary, isDocument } from "./input-format.js";
import { readJsonRecords } from "./json/read-json-records.js";
import type { PlacedRecord } from "./placed-record.js";
import { readConllRecords } from "./read-conll-records.js";
import { readParagraphs, readTextLines, readTokenLines, readWholeText } from "./read-plain-text.js";

export interface ReadOptions extends FieldOptions, FormatOptions, EmptyOptions {
  encoding?: string | undefined;
}

export interface Opened<Item> {
  format: InputFormat;
  records: AsyncGenerator<Item>;
}

/** Finds a source's format, and streams its records. */
export async function openPlacedRecords(source: Source, options: ReadOptions): Promise<Opened<PlacedRecord>> {
  const { name } = source;
  const stream = readBytes(source);
  // Not awaited, since a pipe may be waiting for its next bytes.
  const close = (): void => void stream.return(undefined);
  async function* closing(records: AsyncIterable<PlacedRecord>): AsyncGenerator<PlacedRecord> {
    try {
      yield* records;
    } finally {
      close();
    }
  }
  try {
    const isEmail = (options.format ?? formatOfName(name)) === "eml";
    const bytes = await peek(stream, isEmail ? showsHeaders : showsSignature);
    // Such an email names the encoding of each of its parts. One with a byte-order mark has been saved again as text.
    if (isEmail && !bytes.opening.startsWith("\xef\xbb\xbf") && /charset=|multipart\//i.test(bytes.opening))
      return { format: "eml", records: closing(readBinary("eml", source, bytes.chunks, options)) };
    const shown = options.format ?? binaryNamed(name) ?? binaryFormatOf(name, bytes.opening);
    if (isBinary(shown))
      return { format: shown, records: closing(readBinary(shown, source, bytes.chunks, options)) };
    const text = await peek(readText({ name, open: () => bytes.chunks }, options.encoding), showsFormat);
    const format = textFormatOf(name, text.opening, options);
    return { format, records: closing(readAs(format, source, text.chunks, options)) };
  } catch (error) {
    close();
    throw error;
  }
}

function binaryNamed(name: string): InputFormat | undefined {
  const format = formatOfName(name);
  return isBinary(format) ? format : undefined;
}

async function* readBinary(
  format: "docx" | "eml" | "pdf" | "xlsx" | "parquet",
  source: Source,
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions,
): AsyncGenerator<PlacedRecord> {
  if (format === "xlsx")
    yield* (await import("./table/read-excel.js")).readExcel(bytes, source.name, options);
  else if (format === "parquet")
    yield* (await import("./table/read-parquet.js")).readParquet(bytes, source, options);
  else
    yield* (await import("./documents/read-document.js")).readDocument(format, bytes, source.name, options);
}

async function* readAs(
  format: InputFormat,
  source: Source,
  chunks: AsyncIterable<string>,
  options: ReadOptions,
): AsyncGenerator<PlacedRecord> {
  const { name } = source;
  if (isDocument(format))
    return yield* (await import("./documents/read-document.js")).readDocument(format, chunks, name, options);
  switch (format) {
    case "text":
      return yield* readWholeText(chunks);
    case "lines":
      return yield* readTextLines(chunks);
    case "paragraphs":
      return yield* readParagraphs(chunks);
    case "tokens":
      return yield* readTokenLines(chunks);
    case "json":
    case "jsonl":
      return yield* options.dateFields?.length || options.numberFields?.length
        ? readTwice(source, options.encoding, chunks, (text) => readJsonRecords(format, text, name, options))
        : readJsonRecords(format, () => chunks, name, options);
    case "csv":
    case "tsv": {
      const { readCsv } = await import("./table/csv/read-csv.js");
      return yield* readTwice(source, options.encoding, chunks, (text) => readCsv(text, name, options));
    }
    case "conllu":
    case "conllx":
      return yield* readConllRecords(inStandardColumns(chunks, name), name);
  }
}
