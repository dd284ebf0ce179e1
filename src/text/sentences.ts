import { IS } from "./markup.js";
import { matchesAt } from "./patterns.js";
import type { Gap } from "./sentence-ends/gap.js";
import { endsAtLine } from "./sentence-ends/lines.js";
import { opensItem } from "./sentence-ends/lists.js";
import { isLostBreak } from "./sentence-ends/lost-breaks.js";
import { endsAtStop } from "./sentence-ends/stops.js";
import { STOP, trails } from "./sentence-ends/trailing-marks.js";
import type { Offsets, Span } from "./span.js";
import { BEFORE_TICKER } from "./tickers.js";
import type { IsWord } from "./word-lists.js";

/** Text with no punctuation at all is cut after this many tokens, so that no sentence outgrows memory. */
const MAX_TOKENS = 2000;

/** The most tags and written line breaks that are looked past for the last word. */
const MAX_SPACERS = 20;

/** After a full stop, three spaced dots before a capital mark a cut at the start of the next sentence. */
const OPENING_ELLIPSIS = /(?<=\p{L}\. )\. \. \. \p{Lu}/uy;

/**
 * Groups a stream of tokens into sentences. A blank line always ends a sentence. A lone line break does so only
 * where the lines show that it was meant, since text is often wrapped.
 *
 * @param inseparable Stretches of the text that no sentence may end within.
 * @param isWord Tells a common word with a capital from a name, where nothing else decides.
 */
export function* splitSentences(
  text: string,
  tokens: Iterable<Span>,
  inseparable: readonly Offsets[] = [],
  isWord: IsWord = () => false,
): Generator<Span[]> {
  const ahead = inseparable.toSorted((left, right) => right.start - left.start);
  let heldUntil = 0;
  let sentence: Span[] = [];
  for (const next of tokens) {
    while (ahead.length > 0 && ahead.at(-1)!.start < next.start)
      heldUntil = Math.max(heldUntil, ahead.pop()!.end);
    const mayEnd = sentence.length > 0 && next.start >= heldUntil;
    if (mayEnd && (sentence.length >= MAX_TOKENS || endsBefore(text, sentence, next, isWord))) {
      yield sentence;
      sentence = [];
    }
    sentence.push(next);
  }
  if (sentence.length > 0) yield sentence;
}

function endsBefore(text: string, tokens: readonly Span[], next: Span, isWord: IsWord): boolean {
  if (tokens.length > 1 && isLostBreak(text, tokens.at(-1)!, next)) return true;
  if (isBetweenWords(text, tokens.at(-1)!, next) || isSpacer(next.text)) return false;
  let last = tokens.length - 1;
  let lineBreaks = 0;
  for (; last > 0 && tokens.length - last < MAX_SPACERS && isSpacer(tokens[last]!.text); last--)
    if (IS.writtenBreak.test(tokens[last]!.text)) lineBreaks++;
  const previous = tokens[last]!;
  const space = text.slice(previous.end, next.start);
  lineBreaks += space.match(/\r\n?|[\n\u2028]/g)?.length ?? 0;
  if (lineBreaks > 1 || /[\f\u2029]/.test(space)) return true;

  // Opening tags belong to the words that follow them, and closing tags to those before.
  if (IS.tag.test(previous.text) || IS.tag.test(next.text)) {
    if (
      /^(?:<|&lt;)\//.test(next.text) ||
      tokens.slice(0, MAX_SPACERS).every((token) => IS.tag.test(token.text))
    )
      return false;
    if (isBlockTag(text, tokens[last - 1], previous) || isBlockTag(text, previous, next)) return true;
  }
  const gap: Gap = { text, tokens, last, next, isWord };
  if (space !== "" && opensItem(gap, lineBreaks > 0)) return true;
  if (lineBreaks > 0 && endsAtLine(gap)) return true;
  if (STOP.test(next.text)) return matchesAt(OPENING_ELLIPSIS, text, next.start) !== null;
  if (/^[,;:]$/.test(next.text)) return false;
  const mayTrail = lineBreaks === 0 || /^(?:''|["'”’)\]])$/.test(next.text);
  return !(mayTrail && trails(text, next, tokens.at(-1))) && endsAtStop(gap);
}

/** The "<DD>" of "Du Pont Co <DD> said" is a ticker. */
function isBlockTag(text: string, before: Span | undefined, { start, end, text: own }: Span): boolean {
  const isTicker =
    /^ <[A-Z]+>[ ,]$/.test(text.slice(start - 1, end + 1)) && BEFORE_TICKER.test(before?.text ?? "");
  return IS.blockTag.test(own) && !isTicker;
}

/** Most gaps are within a run of plain words and commas, and need no more thought. */
function isBetweenWords(text: string, previous: Span, next: Span): boolean {
  if (next.start === previous.end) return next.text === "," || next.text === ".";
  return (
    next.start === previous.end + 1 &&
    text[previous.end] === " " &&
    /^(?:[A-Za-z]*[a-z]|,)$/.test(previous.text) &&
    /^[A-Za-z]/.test(next.text) &&
    // The letter of an item in a list has a stop or a bracket.
    (text[next.end] === " " ? !next.text.endsWith(".") : next.text.length > 4)
  );
}

/** A written line break, or a caller's token of white space. */
function isSpacer(token: string): boolean {
  return token.trim() === "" || IS.writtenBreak.test(token);
}
