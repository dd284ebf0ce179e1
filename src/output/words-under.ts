import type { OffsetUnit } from "../text/code-points.js";
import { byPosition, type Span } from "../text/span.js";

/** The words of a target or an argument as the sentence has them, with " … " where other words part them. */
export function wordsUnder(sentence: Span, spans: readonly Span[], unit: OffsetUnit = "utf16"): string {
  const sorted = spans.toSorted(byPosition);
  const gapBefore = (index: number): string => {
    const start = Math.max(0, sorted[index - 1]!.end - sentence.start);
    const end = Math.max(0, sorted[index]!.start - sentence.start);
    const gap =
      unit === "utf16" ? sentence.text.slice(start, end) : [...sentence.text].slice(start, end).join("");
    return gap.trim() === "" ? gap : " … ";
  };
  return sorted.map((span, index) => (index > 0 ? gapBefore(index) : "") + span.text).join("");
}
