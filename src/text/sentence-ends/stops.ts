// Decides whether a full stop, a question mark or an emoji ends its sentence.
import { TITLES } from "../abbreviations.js";
import { isAddress } from "../addresses.js";
import { unescaped } from "../escapes.js";
import { IS } from "../markup.js";
import { hasCapital, matchesAt } from "../patterns.js";
import { DANGLING, OPENERS } from "../word-lists.js";
import { endsAtAbbreviation, isUnlistedAbbreviation } from "./abbreviation-stops.js";
import { isAlone, isOpener, opensClause, wordsAhead } from "./clauses.js";
import { endsAtEllipsis, isEllipsis } from "./ellipses.js";
import type { Gap } from "./gap.js";
import { markerAt } from "./lists.js";
import { isSpeechTag } from "./speech-tags.js";
import { MAX_MARKS, STOP, trails } from "./trailing-marks.js";

/** The rest of a parenthesis, after which its sentence goes on or ends. */
const REST_OF_PARENTHESIS = /[^()]{0,80}\)/y;
const UNSPACED_STOP = /^[。！？]$/;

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
    if (!hasEmoji)
      return next.start > tokens[last]!.end && !isInParenthesis(gap) && endsAtAbbreviation(gap, stop, words);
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

  if (/^\p{Ll}+$/u.test(word) && !isAddress(next.text)) {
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
  return next.text !== "§" && !(mark === "." && stop === last && isUnlistedAbbreviation(gap, stop, words));
}

/** "It closed early.We left" is two sentences, and "System.Console" is one name. */
function endsWithoutSpace(gap: Gap, stop: number, words: readonly string[]): boolean {
  const { text, tokens, last, next } = gap;
  const [word = ""] = words;
  const before = tokens[stop - 1];
  if (!before) return false;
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
