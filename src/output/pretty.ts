import type { FrameInstance, Predicate, Sentence } from "../parser/document.js";
import type { Span } from "../text/span.js";
import { factualityRemark, framelessVerbs, referentsOf } from "./remarks.js";
import { wordsUnder } from "./words-under.js";

/** The ANSI code of each style. Node has `styleText` only from 20.12. */
const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

type Paint = (style: keyof typeof STYLES, text: string) => string;

/** Sentences for a person at a terminal: each one, then its frames and the predicates of its other verbs. */
export function pretty(sentences: readonly Sentence[], colour: boolean): string {
  const paint: Paint = (style, text) => (colour ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text);
  const blocks = sentences.map((sentence) => {
    const lines = [...sentence.frames, ...framelessVerbs(sentence)]
      .sort((left, right) => left.target[0]!.start - right.target[0]!.start)
      .flatMap((each) => linesOf(each, sentence, paint));
    return [
      paint("bold", printable(sentence.text)),
      ...(lines.length > 0 ? lines : [paint("dim", sentence.english ? "  (no frames)" : "  (not English)")]),
    ];
  });
  return blocks.map((lines) => `${lines.join("\n")}\n\n`).join("");
}

function linesOf(word: FrameInstance | Predicate, sentence: Sentence, paint: Paint): string[] {
  const [title, alternatives = []] =
    "frame" in word ? [word.frame, word.alternatives] : [printable(word.roleset)];
  const width = Math.max(title.length, ...word.arguments.map(({ role }) => role.length + 2));
  const line = (name: string, style: "cyan" | "yellow", spans: Span[], probability: number): string =>
    `  ${paint(style, name.padEnd(width))}  ${paint("dim", probability.toFixed(2))}  ${printable(wordsUnder(sentence, spans))}`;
  const remark = printable(factualityRemark(word));
  return [
    line(title, "cyan", word.target, word.confidence) + (remark && `  ${paint("red", `(${remark})`)}`),
    ...word.arguments.map((argument) => {
      const names = printable(referentsOf(argument, sentence).join(", "));
      const own = line(`  ${argument.role}`, "yellow", argument.spans, argument.confidence);
      return own + (names && `  ${paint("green", `→ ${names}`)}`);
    }),
    ...alternatives.map((other) => paint("dim", `    or ${other.frame} ${other.confidence.toFixed(2)}`)),
  ];
}

/**
 * Makes a user's text safe to print: on one line, and with no control characters that a terminal would obey.
 */
export function printable(text: string): string {
  return text.replace(/\s+/g, " ").replace(/\p{Cc}/gu, "\uFFFD");
}
