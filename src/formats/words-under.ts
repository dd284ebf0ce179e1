import type { Sentence } from "../parser/document.js";
import { byPosition, type Span } from "../text/span.js";

/** The words of a target or an argument as the sentence has them, with " … " where other words part them. */
export function wordsUnder(sentence: Sentence, spans: readonly Span[]): string {
  const sorted = spans.toSorted(byPosition);
  const gapBefore = (index: number): string => {
    const gap = sentence.text.slice(
      Math.max(0, sorted[index - 1]!.end - sentence.start),
      Math.max(0, sorted[index]!.start - sentence.start),
    );
    return gap.trim() === "" ? gap : " … ";
  };
  return sorted.map((span, index) => (index > 0 ? gapBefore(index) : "") + span.text).join("");
}
