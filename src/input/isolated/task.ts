import { type ErrorReport, FramespanError, messageOf } from "../../errors.js";
import type { ReadableDocument } from "../documents/readable-document.js";
import type { DocumentFormat } from "../input-format.js";
import type { Sheet, SheetChoice } from "../table/excel-sheet.js";

/** The formats whose library needs a whole file at once. */
export type WholeFormat = DocumentFormat | "xlsx";

/** A file for the reading thread. The content of a text format is UTF-8. */
export type Task = { content: Uint8Array; name: string } & (
  | { format: DocumentFormat }
  | { format: "xlsx"; choice: SheetChoice }
);

export type ResultOf<Given extends Task> = Given extends { format: "xlsx" }
  ? Sheet | undefined
  : ReadableDocument;

export type Answer = { notes: string[] } & ({ result: unknown } | { error: ErrorReport });

/** What a message calls a file of each format, and the most megabytes that it may have. */
export const WHOLE_FORMATS: Record<WholeFormat, { kind: string; maxMegabytes: number }> = {
  html: { kind: "a web page", maxMegabytes: 50 },
  markdown: { kind: "a Markdown file", maxMegabytes: 10 },
  srt: { kind: "a file of subtitles", maxMegabytes: 10 },
  vtt: { kind: "a file of subtitles", maxMegabytes: 10 },
  eml: { kind: "an email", maxMegabytes: 50 },
  docx: { kind: "a Word file", maxMegabytes: 200 },
  xlsx: { kind: "an Excel workbook", maxMegabytes: 200 },
  pdf: { kind: "a PDF", maxMegabytes: 200 },
};

/** Whatever a library throws is put down to the file. */
export function explained(error: unknown, { name, format }: Task): FramespanError {
  if (error instanceof FramespanError) return error;
  const cause = messageOf(error).split("\n")[0]!.replace(/\.$/, "");
  return new FramespanError(
    "INVALID_INPUT",
    `${name} is damaged, or is not ${WHOLE_FORMATS[format].kind} (${cause}).`,
  );
}
