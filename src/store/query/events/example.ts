import { quoted } from "../../../fields/options.js";
import type { Span } from "../../../text/span.js";
import { invalidQuestion } from "../arguments.js";

/** An example without its marks. Each marked phrase is a span of that text. */
export interface Example {
  text: string;
  phrases: (Span & { column: string })[];
}

export function notUnderstood(example: string, reason: string) {
  return invalidQuestion(`the example ${JSON.stringify(example)} is not understood, since ${reason}`);
}

/** Reads an example such as `{buyer: Alder} bought {target: Birchway}.` */
export function readExample(written: string): Example {
  const example: Example = { text: "", phrases: [] };
  // Splitting at a group puts the marks at the odd places.
  for (const [place, piece] of written.split(/\{([^{}]*)\}/).entries()) {
    if (place % 2 === 0) {
      if (/[{}]/.test(piece)) throw notUnderstood(written, "its braces do not pair up");
      example.text += piece;
      continue;
    }
    const [column, text] = piece.split(/:(.*)/s).map((part) => part.trim());
    if (!column || !text)
      throw notUnderstood(written, `{${piece}} is not a column's name and a phrase, as {buyer: Alder} is`);
    if (example.phrases.some((other) => other.column === column))
      throw notUnderstood(written, `it marks ${quoted(column)} twice`);
    example.phrases.push({
      column,
      text,
      start: example.text.length,
      end: example.text.length + text.length,
    });
    example.text += text;
  }
  if (example.phrases.length === 0)
    throw notUnderstood(
      written,
      "it marks no phrase. Mark each as in: {buyer: Alder} bought {target: Birchway}",
    );
  return example;
}
