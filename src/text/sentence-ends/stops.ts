// Decides whether a full stop, a question mark, an ellipsis or an emoji ends its sentence.
import { CLOSING, LEADING, TITLES } from "../abbreviations.js";
import { unescaped } from "../escapes.js";
import { IS } from "../markup.js";
import { hasCapital, matchesAt } from "../patterns.js";
import { DANGLING, OPENERS } from "../word-lists.js";
import { hasVerbBefore, isOpener, isSpeechTag, opensClause, wordsAhead } from "./clauses.js";
import type { Gap } from "./gap.js";
import { markerAt } from "./lists.js";
import { trails } from "./trailing-marks.js";

export const STOP = /^(?:\.+|[!?…‼⁉।؟]+)$/;
const UNSPACED_STOP = /^[。！？]$/;

/** The most closing marks, footnotes and emoji that are looked past for a stop. */
const MAX_MARKS = 40;

/** The rest of a parenthesis, after which its sentence goes on or ends. */
const REST_OF_PARENTHESIS = /[^()]{0,80}\)/y;
const CAPTION = /^(?:Figure|Fig\.|Table) \d{1,3}\.$/;
/** A year after a title, or the source that follows a quotation on its line. */
const SOURCE = /\((?:[^()\n]{0,40} )?\d{1,4}\)[.,;]|[-–—] ?(?:\p{Lu}[\p{L}.]{0,20} ?){1,4}(?:[\r\n]|$)/uy;
const NAMES_WITH_MARK = /^(?:Yahoo|Jeopardy|Wham|Yum)$/;

export function endsAtStop(gap: Gap): boolean {
  const { text, tokens, last, next } = gap;
  let stop = last;
  while (stop > Math.max(0, last - MAX_MARKS) && trails(text, tokens[stop]!, tokens[stop - 1])) stop--;
  const mark = unescaped(tokens[stop]!.text);
  if (UNSPACED_STOP.test(mark)) return true;
  const hasEmoji = stop < last && tokens.slice(stop + 1).some((token) => IS.emoji.test(token.text));
  if (!hasEmoji && !STOP.test(mark) && !mark.endsWith(".")) return false;
  // The "1." of a numbered list.
  if (tokens[last]!.end === markerAt(text, tokens[0]!.start)?.end) return false;

  if (stop === 2 && CAPTION.test(`${tokens[0]!.text} ${tokens[1]!.text}${mark}`)) return false;

  const words = wordsAhead(gap);
  const [word = ""] = words;
  const before = tokens[stop - 1]?.text ?? "";
  if (!STOP.test(mark)) {
    if (!hasEmoji) return next.start > tokens[last]!.end && endsAtAbbreviation(gap, stop, words);
    const isVerb = /^(?:i|we|you)$/i.test(mark) && stop === 0;
    return (
      !isVerb &&
      /[\p{L}\p{N}]/u.test(tokens[0]!.text + mark) &&
      !DANGLING.has(mark) &&
      (opensClause(words, gap) || isAlone(words, gap))
    );
  }
  if (stop === 0 && mark.startsWith(".")) return false;
  if (isEllipsis(gap, stop)) return endsAtEllipsis(gap, stop, words);
  if (next.start === tokens[last]!.end && !/[>;]$/.test(tokens[last]!.text) && !hasEmoji)
    return endsWithoutSpace(gap, stop, words);
  if (isInParenthesis(gap) || (text[next.start - 1] === " " && matchesAt(SOURCE, text, next.start)))
    return false;

  if (/^\p{Ll}+$/u.test(word)) {
    // A lower-case word continues the sentence, unless this sentence also began in lower case, or a bare full
    // stop follows a word too long to be an abbreviation.
    const followsWord = mark === "." && stop === last && /^(?=.{0,9}[aeiouy])\p{Ll}{4}/u.test(before);
    const first = tokens.slice(0, 6).find((token) => /^[\p{L}\p{N}]/u.test(token.text));
    return followsWord || hasEmoji || /^\p{Ll}/u.test(first?.text ?? "");
  }
  if (mark === "!" && stop === last && NAMES_WITH_MARK.test(before)) return isOpener(word);
  const isQuoted = stop < last && /^(?:''|["'”’»])$/.test(unescaped(tokens[last]!.text));
  if (isQuoted && mark !== "." && (isSpeechTag(gap) || /^[–—]$/.test(next.text))) return false;
  // "I." is an initial between two names, and else the pronoun or a king's number.
  if (before === "I" && mark === "." && hasCapital(tokens[stop - 2]?.text ?? "") && stop === last)
    return isOpener(word) || /^(?:War|Part|Phase|Chapter|Type|Title|Article)$/.test(tokens[stop - 2]!.text);
  return next.text !== "§";
}

/** Whether a single common word makes the next sentence, as "Thanks" may. */
function isAlone(words: readonly string[], { isWord }: Gap): boolean {
  return words.length === 1 && hasCapital(words[0]!) && isWord(words[0]!.toLowerCase());
}

function endsAtAbbreviation(gap: Gap, stop: number, words: readonly string[]): boolean {
  const short = gap.tokens[stop]!.text.slice(0, -1);
  const [word = "", second = ""] = words;
  if (LEADING.has(short) || isInParenthesis(gap)) return false;
  // "Dr." may be a street, but "Dr. No" and "Mr. He" are people.
  if (TITLES.has(short)) return /^(?:The|It|We|They|This|There|I)$/.test(word) && /^\p{Ll}/u.test(second);
  // The "A" of "J. A. Smith" is no article, and "No. 5" is no denial.
  if (/^(?:[A-Z]|No)\.$/.test(gap.next.text) || gap.text.startsWith("I.", gap.next.start)) return false;
  if (word === "I" || isOpener(word)) return short.length > 1 || word.length > 2 || !hasCapital(second);
  // A closing quote shows that the stop ends the sentence too.
  if (/^["”]$/.test(gap.tokens[gap.last]!.text)) return hasCapital(word);
  if (short === "etc") return hasCapital(word);
  return CLOSING.has(short) && hasVerbBefore(gap, stop) && opensClause(words, gap);
}

function isEllipsis({ tokens }: Gap, stop: number): boolean {
  const mark = unescaped(tokens[stop]!.text);
  return /^(?:\.{2,}|…)/.test(mark) || (mark === "." && tokens[stop - 1]?.text === ".");
}

function endsAtEllipsis(gap: Gap, stop: number, words: readonly string[]): boolean {
  const { tokens, last } = gap;
  const [word = "", second = ""] = words;
  let first = stop;
  while (first > Math.max(0, stop - MAX_MARKS) && STOP.test(tokens[first - 1]!.text)) first--;
  const before = tokens[first - 1]?.text.toLowerCase();
  // It opens the sentence, or marks a cut in a quotation: "[...]".
  if (before === undefined || before === "[" || before === "(") return false;
  const marks = tokens
    .slice(first, stop + 1)
    .map((token) => token.text)
    .join("");
  if (/^\p{Ll}+$/u.test(word)) return false;
  // A fourth dot is a full stop.
  if (marks.length > 3 || /[!?]/.test(marks) || (stop < last && !isSpeechTag(gap))) return true;
  if (DANGLING.has(before) || before === ",") return isOpener(word) && !hasCapital(second);
  return word === "" || opensClause(words, gap) || isAlone(words, gap) || marks === "..";
}

/** "It closed early.We left" is two sentences, and "System.Console" is one name. */
function endsWithoutSpace(gap: Gap, stop: number, words: readonly string[]): boolean {
  const { text, tokens, last, next } = gap;
  const [word = ""] = words;
  const before = tokens[stop - 1]!;
  if (IS.tag.test(next.text) || IS.linkOpening.test(next.text)) return hasCapital(word);
  const isChained =
    /^[.(/=@_]\w|^\(/.test(text.slice(next.end, next.end + 2)) && words.length === 1 && next.text.length > 1;
  if ((isChained && !isOpener(word)) || text[before.start - 1] === "." || before.end < tokens[stop]!.start)
    return false;
  if (/^(?:i|we|they|he|she|the|my|but)$/.test(word))
    return /^\p{Ll}{3}/u.test(before.text) && words.length > 1;
  if (!/^\p{Lu}(?:\p{Ll}+|(?<=[AI]))$/u.test(word)) return false;
  if (stop < last || tokens[stop]!.text !== "." || OPENERS.has(word.toLowerCase()) || TITLES.has(word))
    return true;
  return /^(?:\p{Ll}{2,30}|[\d,]{1,20}|[)\]"”’'%])$/u.test(before.text) || opensClause(words, gap);
}

/** Whether a gap lies within a short parenthesis that opened in mid-sentence, as in "(9th Cir. 2008)". */
function isInParenthesis({ text, tokens, last, next }: Gap): boolean {
  for (let index = last; index > Math.max(0, last - 12); index--) {
    const { text: mark } = tokens[index]!;
    if (mark === ")") return false;
    if (mark === "(") return matchesAt(REST_OF_PARENTHESIS, text, next.start) !== null;
  }
  return false;
}
