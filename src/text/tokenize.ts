import { isAbbreviation } from "./abbreviations.js";
import { ADDRESS } from "./addresses.js";
import { APOSTROPHE, CLITIC, HOST, NEGATION, SECOND_HALF } from "./contractions.js";
import { ESCAPE, ESCAPED_LETTER } from "./escapes.js";
import { BARE_FOOTNOTE, EMOTICON, HASHTAG, MARKUP } from "./markup.js";
import type { Span } from "./span.js";
import { DOTTED_TICKER } from "./tickers.js";

const UNSPACED = String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]`;
/** A raised number is a footnote's after a word, and part of a short unit such as "km²". */
const RAISED = String.raw`[⁰¹²³⁴-⁹](?<=\p{L}{4}.)`;
const LETTER = String.raw`(?:(?!${UNSPACED}|${RAISED}|â€|Ã¢|ï¿)[\p{L}\p{M}\p{N}\u00AD]|${ESCAPED_LETTER})`;
const STEM = `(?:(?!${NEGATION})${LETTER})`;

/** Prefixes that are no words, and so stay on theirs, as in Universal Dependencies. "UN-backed" has none. */
export const HYPHENATED_PREFIX =
  "(?:(?:[Rr]e|[Cc]o|[Pp]re|[Dd]e|[Uu]n|[Mm]is)-(?=[a-z]{2})|(?:RE|CO|PRE)-(?=[A-Z]{3})|(?:Re|Co|Pre)-(?=[A-Z][a-z]))";

/** One country's dollar or yen, as in "US$40" and "CN¥40". */
export const DOLLAR = "(?:[A-Z]{1,3}|Mex|Can)[$¥]";

/**
 * The kinds of token, of which the first that fits is taken. Every repetition that can fail is bounded, so
 * that the time is linear in the text.
 */
const KINDS = [
  HOST,
  // Most tokens are plain words, which need not be tried against the rest. The "n" may begin "n 't".
  "(?!n |N |[xX]D)[A-Za-z]{1,30}(?=[ ,])",
  DOTTED_TICKER,
  ADDRESS,
  EMOTICON,
  MARKUP,
  SECOND_HALF,
  ESCAPE,
  HASHTAG,
  "``|''|-[LR][RSC]B-",
  String.raw`\.{2,}|-{2,}`,
  String.raw`(?:Ph\.D|PH\.D|[Nn][°º])\.(?!\.\.)`,
  String.raw`(?:[A-Za-z]\.){2,8}|(?:[A-Z]\.){1,8}[A-Z](?!${LETTER})|(?<![&°])[A-HJ-Z]\.(?!\.\.)`,
  String.raw`${DOLLAR}(?= ?\d)`,
  String.raw`(?:[wW]/(?:[oO]|out|OUT|in)|[bB]/[cC])(?![\p{L}\p{N}/])|(?<!/)[wW]/(?= |[a-z]{2})`,
  BARE_FOOTNOTE,
  String.raw`v?\d{1,30}(?:[.,:]\d{1,30}){1,30}`,
  `${HYPHENATED_PREFIX}?${STEM}{1,10000}(?:(?:_{1,3}|(?!${CLITIC})${APOSTROPHE})${STEM}{1,100}){0,30}`,
  String.raw`\p{Regional_Indicator}{2}`,
  String.raw`[^\s\p{Cc}\p{Cf}](?:\p{M}|\p{Emoji_Modifier}|\u200D\p{Extended_Pictographic}){0,32}`,
];

const TOKEN = new RegExp(`(?=\\S)(?:${KINDS.join("|")})`, "gu");

/**
 * Cuts text into tokens as the Penn Treebank does ("can't" is "ca" and "n't"), with hyphens apart but for that of
 * "re-elect". Text that is cut that way already gives the same tokens. An address, a tag or a footnote's mark is one
 * token. Only white space and invisible characters are in no token.
 */
export function* tokensIn(text: string): Generator<Span> {
  for (let end = 0; ; ) {
    // Several texts may be under way at once, so the pattern's own place is not kept.
    TOKEN.lastIndex = end;
    const match = TOKEN.exec(text);
    if (!match) return;
    const { index: start, 0: token } = match;
    end = start + token.length;
    const hasStop = text[end] === "." && !text.startsWith("...", end) && isAbbreviation(token, text, end);
    if (hasStop) end++;
    yield { start, end, text: hasStop ? `${token}.` : token };
  }
}

export function tokenize(text: string): Span[] {
  return [...tokensIn(text)];
}
