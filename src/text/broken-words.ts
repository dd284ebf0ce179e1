import { matchesAt } from "./patterns.js";
import { type Span, spanOf } from "./span.js";
import { FUNCTION_WORDS, type IsWord } from "./word-lists.js";

/** A hyphen at the end of a line. Copying from a PDF often leaves a space where the line ended. */
const BREAK = String.raw`[-‐\u00AD¬](?:[ \t]{0,9}(?:\r\n?|\n|\\n)[ \t]{0,40}| )`;
const BREAKS = new RegExp(BREAK, "gu");
const SECOND_HALF = new RegExp(String.raw`(?<=\p{L})(${BREAK})(\p{Ll}{2,30}|\p{Lu}{2,30}(?!\p{Ll}))`, "uy");

/** Makes one token of each word that was broken over two lines, and leaves a compound such as "state-owned" apart. */
export function* joinBrokenWords(text: string, tokens: Iterable<Span>, isWord: IsWord): Generator<Span> {
  let broken: { start: number; secondHalf: number } | undefined;
  for (const token of tokens) {
    if (broken && token.end <= broken.secondHalf) continue;
    const secondHalf = broken ? undefined : secondHalfOf(token, text, isWord);
    if (secondHalf !== undefined) {
      broken = { start: token.start, secondHalf };
      continue;
    }
    yield broken ? spanOf(text, { start: broken.start, end: token.end }) : token;
    broken = undefined;
  }
}

export function withoutBreaks(token: string): string {
  return token.replace(BREAKS, "");
}

/** Where the rest of a word begins, if the token is the first half of a broken one. */
function secondHalfOf(token: Span, text: string, isWord: IsWord): number | undefined {
  const isSoft = token.text.endsWith("\u00AD");
  if (!isSoft && !"-‐¬".includes(text[token.end] ?? " ")) return undefined;
  const at = isSoft ? token.end - 1 : token.end;
  const [, written, rest] = matchesAt(SECOND_HALF, text, at) ?? [];
  const hyphen = written?.replace("‐", "-");
  if (hyphen === undefined || rest === undefined) return undefined;
  const [first, second] = [token.text.toLowerCase(), rest.toLowerCase()];
  const isKnown = (word: string): boolean => FUNCTION_WORDS.has(word) || isWord(word);
  // "Cannot" is two tokens anyway, and the second is its negation.
  if (first + second === "cannot") return undefined;
  // As in "mother-in-law".
  if (text[token.start - 1] === "-" && FUNCTION_WORDS.has(first) && isKnown(second)) return undefined;
  // In "pre- and post-war" the hyphen waits for a later word.
  const isSuspended = /^(?:and|or|to)$/.test(second);
  const isCompound =
    isSuspended ||
    /\p{Lu}/u.test(rest) !== /\p{Lu}$/u.test(token.text) ||
    (first.length > 2 && isKnown(first) && isKnown(second));
  const isOneWord =
    hyphen === "- "
      ? !isSuspended && isKnown(first + second) && !(isKnown(first) && isKnown(second))
      : !hyphen.startsWith("-") || isKnown(first + second) || !isCompound;
  return isOneWord ? at + hyphen.length : undefined;
}
