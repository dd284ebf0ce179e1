import { isFootnote } from "../asides.js";
import { unescaped } from "../escapes.js";
import { IS } from "../markup.js";
import { matchesAt } from "../patterns.js";
import type { Span } from "../span.js";

export const STOP = /^(?:\.+|[!?…‼⁉।؟]+)$/;

/** The most closing marks, footnotes and emoji that are looked past for a stop. */
export const MAX_MARKS = 40;

const CLOSER = /^(?:''|["'”’»)\]}」』）]|\]\]|-R[RSC]B-)$/;
/** A quote or a mark of emphasis that looks the same at either end. */
const TWO_WAY = /^(?:["']|''+|\*+|_+|~~)$/;
/** Hashtags that end their line, or that the next sentence follows. */
const LAST_HASHTAGS =
  /(?:[#@][\p{L}\p{N}_]{1,100}(?![\p{L}\p{N}_])[ \t]{0,3}){1,30}(?:$|[\r\n]|https?:|<\/?[a-z]|\\n|\p{Extended_Pictographic}|\p{Lu})/uy;
/** A caller's tokens may have a footnote's brackets apart from its number. */
const WITHIN_FOOTNOTE = /(?<=\S)\[\d{1,3}\]|(?<=\S\[)\d{1,3}\]/y;
const LOWER_CASE_AHEAD = / \p{Ll}/uy;

/** Whether a token stays with the sentence before it, even after a stop: a closing mark, a footnote or an emoji. */
export function trails(text: string, token: Span, previous: Span | undefined): boolean {
  if (/^(?![xX]D$)[A-Za-z.,]/.test(token.text)) return false;
  const own = unescaped(token.text);
  const isAttached = previous?.end === token.start;
  if (TWO_WAY.test(own)) {
    const after = text[token.end] ?? " ";
    if (!/[\p{L}\p{N}]/u.test(after)) return isAttached || after.trim() === "";
    // With no space on either side, it closes if the same mark has just opened.
    const behind = text.slice(Math.max(0, token.start - 400), token.start);
    return isAttached && behind.split(token.text).length % 2 === 0;
  }
  if (CLOSER.test(own) || IS.emoji.test(own) || IS.linkEnding.test(own) || IS.writtenSpace.test(token.text))
    return true;
  if (IS.tag.test(token.text)) return /^(?:<|&lt;)\//.test(token.text);
  if (IS.hashtag.test(own)) return matchesAt(LAST_HASHTAGS, text, token.start) !== null;
  // A citation may open a sentence as its subject: "[3] showed that…".
  if (isFootnote(text, token, previous)) return isAttached || !matchesAt(LOWER_CASE_AHEAD, text, token.end);
  return matchesAt(WITHIN_FOOTNOTE, text, token.start) !== null;
}
