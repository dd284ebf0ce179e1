/** The formats whose file is one document, of which only the readable text is taken. */
const DOCUMENT_FORMATS = ["html", "markdown", "docx", "pdf", "srt", "vtt", "eml"] as const;

/**
 * The values of `--input-format`. With `text`, a whole file is one record. `csv` and `tsv` share a reader,
 * which finds the delimiter from the header, and so do `conllu` and `conllx`.
 */
export const INPUT_FORMATS = [
  "text",
  "lines",
  "paragraphs",
  "tokens",
  "jsonl",
  "json",
  "csv",
  "tsv",
  "xlsx",
  "parquet",
  "conllu",
  "conllx",
  ...DOCUMENT_FORMATS,
] as const;

export type InputFormat = (typeof INPUT_FORMATS)[number];

export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number];

/** The format that each ending of a file's name stands for. */
export const EXTENSIONS: ReadonlyMap<string, InputFormat> = new Map(
  Object.entries({
    text: "txt text",
    markdown: "md markdown",
    html: "html htm xhtml",
    docx: "docx",
    pdf: "pdf",
    eml: "eml",
    srt: "srt",
    vtt: "vtt",
    jsonl: "jsonl ndjson",
    json: "json",
    csv: "csv tsv tab",
    xlsx: "xlsx xlsm",
    parquet: "parquet",
    conllu: "conll conllu conllx conllup",
  } satisfies Partial<Record<InputFormat, string>>).flatMap(([format, endings]) =>
    endings.split(" ").map((ending) => [ending, format as InputFormat] as const),
  ),
);

/** The format that a file's name shows, gzipped or not. */
export function formatOfName(name: string): InputFormat | undefined {
  return EXTENSIONS.get(/\.(?!gz$)(\w+)(\.gz)?$/.exec(name.toLowerCase())?.[1] ?? "");
}

export function isDocument(format: InputFormat | undefined): format is DocumentFormat {
  return DOCUMENT_FORMATS.some((each) => each === format);
}

export function isBinary(format: InputFormat | undefined): format is "docx" | "pdf" | "xlsx" | "parquet" {
  return format === "docx" || format === "pdf" || format === "xlsx" || format === "parquet";
}

export function isTable(format: InputFormat): boolean {
  return format === "csv" || format === "tsv" || format === "xlsx" || format === "parquet";
}

export function isJson(format: InputFormat | undefined): format is "json" | "jsonl" {
  return format === "json" || format === "jsonl";
}

/** Whether each record of the format is one sentence. */
export function givesSentences(format: InputFormat): boolean {
  return format === "tokens" || format === "conllu" || format === "conllx";
}
