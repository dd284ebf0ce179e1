import { LEADING_ABBREVIATIONS, NUMBERED_ABBREVIATIONS, OTHER_ABBREVIATIONS } from "./abbreviations.js";
import type { Span } from "./span.js";

function anyOf(words: readonly string[]): string {
  const spellings = words.flatMap((word) => [word, word.toUpperCase()]);
  return `(?:${spellings.map((word) => word.replaceAll(".", "\\.")).join("|")})`;
}

const UNSPACED = String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]`;
const LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}_\u00AD])`;
const APOSTROPHE = "['’ʼ]";
const NEGATION = `[nN]${APOSTROPHE}[tT](?!${LETTER})`;
const CLITIC = `${APOSTROPHE}(?:[sSdDmM]|re|RE|ve|VE|ll|LL)(?!${LETTER})`;
const STEM = `(?:(?!${NEGATION})${LETTER})`;
const STOP = String.raw`\.(?!\.\.)`;
/** The endings of host names and file names. None is a word that could open the next sentence. */
const ENDINGS = "com|org|net|edu|gov|io|txt|pdf|csv|docx?|xlsx?|pptx?|html?|json|xml|zip|png|jpe?g|exe";

/**
 * The kinds of token, of which the first that fits is taken. Every repetition that can fail is bounded, so
 * that the time is linear in the text.
 */
const KINDS = [
  String.raw`(?:https?://|www\.)[^\s<>"“”]{0,2000}[^\s<>"“”.,;:!?)\]}'’]`,
  String.raw`[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,8}`,
  String.raw`\w[\w-]{0,63}(?:\.[\w-]{1,63}){0,4}\.(?:${ENDINGS})(?!${LETTER})`,
  "``|''|-[LR][RSC]B-",
  String.raw`\.{2,}|-{2,}`,
  `${anyOf([...LEADING_ABBREVIATIONS, ...OTHER_ABBREVIATIONS])}${STOP}`,
  String.raw`${anyOf(NUMBERED_ABBREVIATIONS)}\.(?= ?\d)`,
  String.raw`(?:[A-Za-z]\.){2,8}|(?:[A-Z]\.){1,8}[A-Z](?!${LETTER})|[A-HJ-Z]${STOP}`,
  String.raw`v?\d{1,30}(?:[.,:]\d{1,30}){1,30}`,
  NEGATION,
  CLITIC,
  `(?:[cC]an(?=not(?!${LETTER}))|CAN(?=NOT(?!${LETTER})))`,
  `${STEM}{1,10000}(?:(?!${CLITIC})${APOSTROPHE}${STEM}{1,100}){0,8}`,
  String.raw`\p{Regional_Indicator}{2}`,
  String.raw`[^\s\p{Cc}\p{Cf}](?:\p{M}|\p{Emoji_Modifier}|\u200D\p{Extended_Pictographic}){0,32}`,
];

const TOKEN = new RegExp(KINDS.join("|"), "gu");

/**
 * Cuts text into tokens as the Penn Treebank does ("can't" is "ca" and "n't"), with hyphens apart. Text that
 * is cut that way already gives the same tokens. Only white space and invisible characters are in no token.
 */
export function* tokensIn(text: string): Generator<Span> {
  for (const { index, 0: token } of text.matchAll(TOKEN))
    yield { start: index, end: index + token.length, text: token };
}

export function tokenize(text: string): Span[] {
  return [...tokensIn(text)];
}
