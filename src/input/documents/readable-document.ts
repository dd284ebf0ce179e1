import { FramespanError } from "../../errors.js";
import { DATE_ORDERS, readDate } from "../../fields/dates.js";
import { MAX_TEXT_LENGTH, type PageSpan } from "../../parser/input.js";

/** What a document says of itself. These become its metadata. */
export const PROPERTIES = ["title", "author", "date"] as const;

export type Properties = { [Name in (typeof PROPERTIES)[number]]?: string };

/** What programs write when they are given no title or author. */
const PLACEHOLDERS: { [Name in keyof Properties]?: RegExp } = {
  title:
    /^(\(?(untitled( document)?([ -]?\d+)?|unspecified|no title)\)?|\(anonymous\)|word document|about:blank)$/i,
  author: /^\(?(anonymous|unspecified|unknown( author)?|un-named|python-docx|microsoft office user)\)?$/i,
};

/** What a person would read in a file. Paragraphs, headings, list items and cells have a blank line between them. */
export interface ReadableDocument extends Properties {
  text: string;
  pageSpans?: PageSpan[];
}

/** Joins blocks with a blank line, which always ends a sentence. */
export function textOfBlocks(blocks: readonly string[]): string {
  return blocks.filter((block) => block !== "").join("\n\n");
}

/** Composes accents, makes each run of white space one space, and takes out the marks that only say where a line may break. */
export function tidy(text: string): string {
  return text
    .normalize()
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Leaves out those that are empty or placeholders, and a date that is none. One such value would make a corpus's dates text. */
export function propertiesOf(given: { [Name in keyof Properties]?: string | undefined }): Properties {
  const properties: Properties = {};
  for (const name of PROPERTIES) {
    const value = name === "date" ? dateIn(given.date) : tidy(given[name] ?? "");
    if (value && !PLACEHOLDERS[name]?.test(value)) properties[name] = value;
  }
  return properties;
}

/** A date as ISO 8601, or as it is written if it can be read in several ways. Undefined if it can be read in none. */
export function dateIn(written = ""): string | undefined {
  const date = tidy(written);
  const readings = new Set(DATE_ORDERS.flatMap((order) => readDate(date, order) ?? []));
  return readings.size > 1 ? date : [...readings][0];
}

export function tooMuchText(name: string): FramespanError {
  return new FramespanError(
    "INPUT_TOO_LARGE",
    `${name} has more than ${MAX_TEXT_LENGTH.toLocaleString("en")} characters of text, which is the limit. Split it into several files.`,
  );
}
