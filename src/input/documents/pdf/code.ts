import { isProse } from "../prose.js";
import type { Line } from "./line.js";

/**
 * Leaves out the paragraphs in a typewriter's font that do not read as prose. All are kept if much of the document is
 * in such a font, or all of their page, as the text that OCR gives a scanned page is.
 */
export function withoutCode(paragraphs: Line[][]): Line[][] {
  const others = paragraphs.filter((lines) => !lines.every(({ isMonospaced }) => isMonospaced));
  if (lengthOf(others) <= lengthOf(paragraphs) / 2) return paragraphs;
  const mixedPages = new Set(others.flat().map(({ page }) => page));
  // Each passage is one paragraph in another font, or all those that follow each other in a typewriter's.
  const passages: { isTyped: boolean; members: Line[][] }[] = [];
  for (const lines of paragraphs) {
    const isTyped = lines.every(({ isMonospaced, page }) => isMonospaced && mixedPages.has(page));
    const last = passages.at(-1);
    if (isTyped && last?.isTyped) last.members.push(lines);
    else passages.push({ isTyped, members: [lines] });
  }
  return passages.flatMap(({ isTyped, members }) =>
    !isTyped || isProse(textOf(members.flat())) ? members : members.filter(isSentences),
  );
}

/** Whether a paragraph is prose from its start, as a comment in code is not. */
function isSentences(lines: readonly Line[]): boolean {
  return /^["“]?\p{Lu}/u.test(lines[0]!.text) && isProse(textOf(lines));
}

function textOf(lines: readonly Line[]): string {
  return lines.map(({ text }) => text).join(" ");
}

function lengthOf(paragraphs: readonly Line[][]): number {
  return paragraphs.flat().reduce((sum, { text }) => sum + text.length, 0);
}
