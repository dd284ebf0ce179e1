import { LEADING_ABBREVIATIONS } from "./abbreviations.js";
import type { Offsets, Span } from "./span.js";

const FULL_STOP = /^(?:\.+|[!?…]+)$/;
const UNSPACED_FULL_STOP = /^[。！？]$/;
const CLOSER = /^(?:''|["'”’»)\]}」』）*_]|-R[RSC]B-)$/;
const OPENER = /^(?:``|["'`“‘«([{¿¡*_]|-L[RSC]B-)$/;
const LEADING = new Set(LEADING_ABBREVIATIONS.map((word) => `${word.toLowerCase()}.`));

/** After an abbreviation, a capital is more often a name than a new sentence, unless it is one of these. */
const SENTENCE_OPENING_WORDS = new Set(
  `A An The This That These Those There Here He She It We They You I His Her Its Our Their Your My But And Or So
  Yet However Then Now In On At For If When While After Before As Although Because What Why How Who No Some Many
  Most All Both Each`.split(/\s+/),
);

/** No sentence ends in more closing marks than this, or opens with more opening ones. "[1][2]" has six. */
const MAX_MARKS = 6;

/** Text with no punctuation at all is cut after this many tokens, so that no sentence outgrows memory. */
const MAX_TOKENS = 2000;

/**
 * Groups a stream of tokens into sentences. A blank line or a list item always ends a sentence. A lone line
 * break does not, since text is often wrapped.
 *
 * @param inseparable Stretches of the text that no sentence may end within.
 */
export function* splitSentences(
  text: string,
  tokens: Iterable<Span>,
  inseparable: readonly Offsets[] = [],
): Generator<Span[]> {
  const ahead = inseparable.toSorted((left, right) => right.start - left.start);
  let heldUntil = 0;
  const pending: Span[] = [];
  let end = 1;
  function* cut(lookAhead: number): Generator<Span[]> {
    for (; end + lookAhead < pending.length; end++) {
      const next = pending[end]!;
      while (ahead.length > 0 && ahead.at(-1)!.start < next.start)
        heldUntil = Math.max(heldUntil, ahead.pop()!.end);
      if (next.start < heldUntil || (end < MAX_TOKENS && !endsBefore(text, pending, end))) continue;
      yield pending.splice(0, end);
      end = 0;
    }
  }
  for (const token of tokens) {
    pending.push(token);
    yield* cut(MAX_MARKS);
  }
  yield* cut(0);
  if (pending.length > 0) yield pending;
}

/** Whether the sentence that the tokens begin with ends before token `end`. */
function endsBefore(text: string, tokens: readonly Span[], end: number): boolean {
  const next = tokens[end]!;
  if (next.text.trim() === "") return false;
  // A caller's tokens may be white space, so look back to the last that is not.
  let last = end - 1;
  while (last > 0 && tokens[last]!.text.trim() === "") last--;
  const space = text.slice(tokens[last]!.end, next.start);
  const lineBreaks = space.match(/\r\n?|[\n\u2028]/g)?.length ?? 0;
  if (lineBreaks > 1 || /[\f\u2029]/.test(space)) return true;
  const ahead = text.slice(next.start, next.start + 4);
  // A wrapped line may begin with a number too: "born on May / 12. She left."
  const mayNumber = tokens[last]!.text === ":" || /^\d{1,2}$/.test(tokens[0]!.text);
  if (lineBreaks > 0 && (/^[•*·▪-]\s/.test(ahead) || (mayNumber && /^\d{1,2}[.)]\s/.test(ahead))))
    return true;
  if (isCloser(tokens, end) || FULL_STOP.test(next.text) || /^[,;:]$/.test(next.text)) return false;

  let stop = last;
  while (stop > Math.max(0, last - MAX_MARKS) && isCloser(tokens, stop))
    stop -= isFootnote(tokens, stop) ? 3 : 1;
  const mark = tokens[stop]!.text;
  if (UNSPACED_FULL_STOP.test(mark)) return true;
  if (space === "" || !/[.!?…]$/.test(mark)) return false;
  const word = firstWord(tokens, end);
  if (!FULL_STOP.test(mark)) return !LEADING.has(mark.toLowerCase()) && SENTENCE_OPENING_WORDS.has(word);
  // The "1." of a numbered list.
  if (stop === 1 && /^\d{1,2}$/.test(tokens[0]!.text)) return false;
  // Not `^\p{Ll}+$`, whose repetition overflows the stack on a caller's token of millions of letters.
  if (word === "" || /\P{Ll}/u.test(word)) return true;
  // A lower-case word continues the sentence, unless this sentence also began in lower case, or a bare full
  // stop follows a word too long to be an abbreviation.
  const followsWord = mark === "." && stop === last && /^\p{Ll}{4}/u.test(tokens[stop - 1]?.text ?? "");
  return followsWord || (mark.length === 1 && /^\p{Ll}/u.test(firstWord(tokens, 0)));
}

/** Whether a token ends a mark such as "[12]" that is attached to what stands before it. */
function isFootnote(tokens: readonly Span[], index: number): boolean {
  const marks = tokens.slice(index - 2, index + 1);
  return (
    index > 2 &&
    tokens[index - 3]!.end === marks[0]!.start &&
    /^\[\d+\]$/.test(marks.map(({ text }) => text).join(""))
  );
}

/** A straight quote or a mark of emphasis opens when it has space before it and none after. */
function isCloser(tokens: readonly Span[], index: number): boolean {
  const { start, end, text } = tokens[index]!;
  const opens = OPENER.test(text) && tokens[index - 1]?.end !== start && tokens[index + 1]?.start === end;
  return CLOSER.test(text) && !opens;
}

function firstWord(tokens: readonly Span[], from: number): string {
  return tokens.slice(from, from + MAX_MARKS).find((token) => !OPENER.test(token.text))?.text ?? "";
}
