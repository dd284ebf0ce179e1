import { type ReadableDocument, tidy } from "../readable-document.js";
import type { Line } from "./line.js";

type PagedText = Required<Pick<ReadableDocument, "text" | "pageSpans">>;

/**
 * Makes one text of some paragraphs, and says which page each stretch of it is from.
 *
 * @param isWord Whether English has a word, in lower case.
 */
export function joinLines(
  paragraphs: readonly (readonly Line[])[],
  isWord: (word: string) => boolean,
): PagedText {
  const spelt = new Set<string>();
  for (const paragraph of paragraphs) {
    for (const [at, { text }] of paragraph.entries()) {
      const words = text.toLowerCase().match(/[\p{L}-]+/gu) ?? [];
      const isBroken = paragraph[at - 1]?.text.endsWith("-");
      for (const word of words.slice(isBroken ? 1 : 0)) spelt.add(word);
    }
  }
  const isKnown = (word: string): boolean => spelt.has(word) || isWord(word);

  /** Whether a hyphen at the end of a line is only there to break a word. The document's own spelling decides first. */
  function isBreak(first: string, second: string): boolean {
    if (/^\p{Lu}/u.test(second) !== /\p{Lu}$/u.test(first)) return false;
    const [start, end] = [first.toLowerCase(), second.toLowerCase()];
    if (spelt.has(start + end) !== spelt.has(`${start}-${end}`)) return spelt.has(start + end);
    const isCompound = (start.length > 2 || /^(co|ex|re|e|x)$/.test(start)) && isKnown(start) && isKnown(end);
    return isWord(start + end) || !isCompound;
  }

  /** A line with what goes between it and the next. */
  function ended(line: string, next: string): string {
    if (line.endsWith("\u00ad")) return tidy(line);
    const text = tidy(line);
    const first = /(\p{L}+)[-‐]$/u.exec(text.slice(-50))?.[1];
    const second = /^\p{L}+/u.exec(next)?.[0];
    // In "pre- and post-war" the hyphen waits for a later word.
    if (first && second && /^(and|or)$/.test(second) && !isKnown(first.toLowerCase() + second))
      return `${text} `;
    if (first && second && isBreak(first, second)) return text.slice(0, -1);
    return /\S[-‐–—/]$/.test(text) ? text : `${text} `;
  }

  const joined: PagedText = { text: "", pageSpans: [] };
  for (const paragraph of paragraphs) {
    if (joined.text !== "") joined.text += "\n\n";
    for (const [at, { text, page }] of paragraph.entries()) {
      const [start, next] = [joined.text.length, paragraph[at + 1]];
      joined.text += next ? ended(text, next.text) : tidy(text);
      const [span, end] = [joined.pageSpans.at(-1), joined.text.length];
      if (span?.page === page) span.end = end;
      else if (end > start) joined.pageSpans.push({ start, end, page });
    }
  }
  return joined;
}
