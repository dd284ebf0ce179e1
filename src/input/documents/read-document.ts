import type { FieldOptions } from "../../fields/options.js";
import { MAX_TEXT_LENGTH } from "../../parser/input.js";
import type { FormatOptions } from "../detect-format.js";
import type { DocumentFormat } from "../input-format.js";
import { readWhole } from "../isolated/read-whole.js";
import { runIsolated } from "../isolated/run-isolated.js";
import type { PlacedRecord } from "../placed-record.js";
import { tooMuchText } from "./readable-document.js";

/** Reads a document as one record. Where plain text would be read by lines, its readable text is too. */
export async function* readDocument(
  format: DocumentFormat,
  chunks: AsyncIterable<string | Uint8Array>,
  name: string,
  { plainFormat, onNote }: FieldOptions & FormatOptions,
): AsyncGenerator<PlacedRecord> {
  const content = await readWhole(format, chunks, name);
  const document = await runIsolated({ format, content, name }, onNote);
  if (document.text.length > MAX_TEXT_LENGTH) throw tooMuchText(name);
  if (plainFormat !== "lines") return yield { record: { ...document } };
  const { text, pageSpans: _, ...properties } = document;
  let line = 0;
  for (const [paragraph] of text.matchAll(/[^\n]+/g))
    yield { line: ++line, place: `Paragraph ${line} of ${name}`, record: { ...properties, text: paragraph } };
}
