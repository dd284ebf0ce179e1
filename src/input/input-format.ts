import { FramespanError } from "../errors.js";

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
  "csv",
  "tsv",
  "conllu",
  "conllx",
] as const;

export type InputFormat = (typeof INPUT_FORMATS)[number];

export interface FormatOptions {
  /**
   * The format that the user named. Without it, the format is detected from the file's name, its first line
   * or a `textField`, and is `plainFormat` if none of those tells.
   */
  format?: InputFormat | undefined;
  plainFormat: InputFormat;
  textField?: string | undefined;
}

/** No more of a file than this is looked at for its format. */
const OPENING_LENGTH = 1000;

const CONLL_OPENING =
  /^\s*(# *(newdoc|newpar|(sent_id|text|global\.columns|generator) *=)|1(-\d+)?(\t[^\t\r\n]+){9}[\r\n])/;

/** Whether each record of the format is one sentence. */
export function givesSentences(format: InputFormat): boolean {
  return format === "tokens" || format === "conllu" || format === "conllx";
}

/**
 * Whether enough of a file has been read for `formatOf`, so that the result does not depend on how its bytes
 * arrive.
 */
export function showsFormat(opening: string): boolean {
  return opening.length >= OPENING_LENGTH || /^[\s[{]*[^\s[{].*[\r\n]/s.test(opening);
}

export function formatOf(
  name: string,
  text: string,
  { format, plainFormat, textField }: FormatOptions,
): InputFormat {
  const opening = text.slice(0, OPENING_LENGTH);
  if ((format ?? "jsonl") === "jsonl" && /^\s*\[\s*\{\s*"/.test(opening)) {
    throw new FramespanError(
      "INVALID_INPUT",
      `${name} is a JSON array. Give JSON Lines, with one record on each line (jq -c '.[]' makes them).`,
    );
  }
  if (format) return format;
  if (/\.(jsonl?|ndjson)(\.gz)?$/i.test(name) || /^\s*\{\s*"/.test(opening)) return "jsonl";
  if (/\.(csv|tsv|tab)(\.gz)?$/i.test(name) || textField !== undefined) return "csv";
  return /\.conll[ux]?(\.gz)?$/i.test(name) || CONLL_OPENING.test(opening) ? "conllu" : plainFormat;
}
