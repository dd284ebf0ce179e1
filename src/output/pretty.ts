import type { FrameInstance, Sentence } from "../parser/document.js";
import type { Span } from "../text/span.js";
import { wordsUnder } from "./words-under.js";

/** The ANSI code of each style. Node has `styleText` only from 20.12. */
const STYLES = { bold: 1, dim: 2, yellow: 33, cyan: 36 };

type Paint = (style: keyof typeof STYLES, text: string) => string;

/** Sentences for a person at a terminal: each one, then its frames with their arguments. */
export function pretty(sentences: readonly Sentence[], colour: boolean): string {
  const paint: Paint = (style, text) => (colour ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text);
  const blocks = sentences.map((sentence) => {
    const lines = sentence.frames.flatMap((instance) => linesOf(instance, sentence, paint));
    return [
      paint("bold", printable(sentence.text)),
      ...(lines.length > 0 ? lines : [paint("dim", "  (no frames)")]),
    ];
  });
  return blocks.map((lines) => `${lines.join("\n")}\n\n`).join("");
}

function linesOf(
  { frame, target, confidence, arguments: filled, alternatives = [] }: FrameInstance,
  sentence: Sentence,
  paint: Paint,
): string[] {
  const width = Math.max(frame.length, ...filled.map(({ role }) => role.length + 2));
  const line = (name: string, style: "cyan" | "yellow", spans: Span[], probability: number): string =>
    `  ${paint(style, name.padEnd(width))}  ${paint("dim", probability.toFixed(2))}  ${printable(wordsUnder(sentence, spans))}`;
  return [
    line(frame, "cyan", target, confidence),
    ...filled.map((argument) => line(`  ${argument.role}`, "yellow", argument.spans, argument.confidence)),
    ...alternatives.map((other) => paint("dim", `    or ${other.frame} ${other.confidence.toFixed(2)}`)),
  ];
}

/**
 * Makes a user's text safe to print: on one line, and with no control characters that a terminal would obey.
 */
export function printable(text: string): string {
  return text.replace(/\s+/g, " ").replace(/\p{Cc}/gu, "\uFFFD");
}
