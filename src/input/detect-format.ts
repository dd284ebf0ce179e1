import { FramespanError } from "../errors.js";
import type { FieldOptions } from "../fields/options.js";
import { formatOfName, type InputFormat, isDocument, isJson } from "./input-format.js";

export interface FormatOptions extends Pick<FieldOptions, "textField"> {
  /**
   * The format that the user named. Without it, the format is detected from the file's name, its first line
   * or a `textField`, and is `plainFormat` if none of those tells.
   */
  format?: InputFormat | undefined;
  plainFormat: InputFormat;
}

/** No more of a file than this is looked at for its format. */
const OPENING_LENGTH = 1000;
const MAX_HEADERS_LENGTH = 65_536;

const CONLL_OPENING =
  /^\s*(# *(newdoc|newpar|(sent_id|text|global\.columns|generator) *=)|1(-\d+)?(\t[^\t\r\n]+){9}[\r\n])/;

/** An array of records, or a record that is laid out over several lines. */
const JSON_OPENING = /^\s*(\[\s*\{\s*"|\{[ \t]*[\r\n]\s*")/;

const SIGNATURES = { pdf: "%PDF-", parquet: "PAR1\x15", zip: "PK\x03\x04" } as const;

/** Whether enough bytes have been read for `binaryFormatOf`. It takes them as Latin-1. */
export function showsSignature(opening: string): boolean {
  return !Object.values(SIGNATURES).some((each) => each.length > opening.length && each.startsWith(opening));
}

/** Whether the opening of an email has all its headers, or as many as any has. */
export function showsHeaders(opening: string): boolean {
  return /\n\r?\n|\r\r/.test(opening) || opening.length > MAX_HEADERS_LENGTH;
}

/** The binary format that a file's first bytes show, as when it is piped. It throws for a kind that cannot be read. */
export function binaryFormatOf(name: string, opening: string): "pdf" | "parquet" | undefined {
  const refuse = (problem: string): never => {
    throw new FramespanError("INVALID_INPUT", `${name} ${problem}`);
  };
  if (/\.(doc|odt|rtf)$/i.test(name)) refuse("is not of a kind that can be read. Save it as .docx.");
  if (/\.(xls|ods)$/i.test(name)) refuse("is not of a kind that can be read. Save it as .xlsx or as CSV.");
  if (opening.startsWith(SIGNATURES.zip))
    refuse("is a zip archive. Unpack it, or give --input-format docx or xlsx if it is one of those.");
  return (["pdf", "parquet"] as const).find((format) => opening.startsWith(SIGNATURES[format]));
}

/**
 * Whether enough of a text has been read for `textFormatOf`, so that the result does not depend on how its
 * bytes arrive.
 */
export function showsFormat(opening: string): boolean {
  return opening.length >= OPENING_LENGTH || /^[\s[{]*[^\s[{].*[\r\n]/s.test(opening);
}

export function textFormatOf(name: string, text: string, options: FormatOptions): InputFormat {
  const opening = text.slice(0, OPENING_LENGTH);
  const format = options.format ?? detected(name, opening, options);
  if (!isJson(format)) return format;
  // JSON Lines is often named .json, and an array sometimes .jsonl.
  if (JSON_OPENING.test(opening) || options.format === "json") return "json";
  const hasWholeLine = /^\s*(".*"|\{.*\})\s*([\r\n]|$)|^\s*\{[^\r\n]*$/.test(opening);
  return format === "json" && !hasWholeLine ? "json" : "jsonl";
}

function detected(name: string, opening: string, { plainFormat, textField }: FormatOptions): InputFormat {
  const named = formatOfName(name);
  if (isDocument(named) || isJson(named)) return named;
  if (/^\s*(\[\s*)?\{\s*"/.test(opening)) return "jsonl";
  if (named === "csv" || textField !== undefined) return "csv";
  if (named === "conllu" || CONLL_OPENING.test(opening)) return "conllu";
  if (named === undefined && /^\s*<(!doctype html|html[\s>])/i.test(opening)) return "html";
  return named === undefined && /^WEBVTT\s/.test(opening) ? "vtt" : plainFormat;
}
