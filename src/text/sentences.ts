import { LEADING_ABBREVIATIONS } from "./abbreviations.js";
import type { Offsets, Span } from "./span.js";

const FULL_STOP = /^(?:\.+|[!?…]+)$/;
const UNSPACED_FULL_STOP = /^[。！？]$/;
const CLOSER = /^(?:''|["'”’»)\]}」』）]|-R[RSC]B-)$/;
const OPENER = /^(?:``|["'`“‘«([{¿¡]|-L[RSC]B-)$/;
const LEADING = new Set(LEADING_ABBREVIATIONS.map((word) => `${word.toLowerCase()}.`));

/** After an abbreviation, a capital is more often a name than a new sentence, unless it is one of these. */
const SENTENCE_OPENING_WORDS = new Set(
  `A An The This That These Those There Here He She It We They You I His Her Its Our Their Your My But And Or So
  Yet However Then Now In On At For If When While After Before As Although Because What Why How Who No Some Many
  Most All Both Each`.split(/\s+/),
);

/**
 * Groups tokens into sentences, as intervals of tokens. A blank line or a list item always ends a sentence.
 * A lone line break does not, since text is often wrapped.
 *
 * @param inseparable Stretches of the text that no sentence may end within.
 */
export function splitSentences(
  text: string,
  tokens: readonly Span[],
  inseparable: readonly Offsets[] = [],
): Offsets[] {
  const sentences: Offsets[] = [];
  let start = 0;
  for (let end = 1; end <= tokens.length; end++) {
    const next = tokens[end];
    if (next && !endsBefore(text, tokens, start, end)) continue;
    if (next && inseparable.some((span) => span.start < next.start && next.start < span.end)) continue;
    sentences.push({ start, end });
    start = end;
  }
  return sentences;
}

/** No sentence ends in more closing marks than this, or opens with more opening ones. */
const MAX_MARKS = 4;

function endsBefore(text: string, tokens: readonly Span[], start: number, end: number): boolean {
  const next = tokens[end]!;
  const space = text.slice(tokens[end - 1]!.end, next.start);
  const lineBreaks = space.match(/\r\n?|[\n\u2028]/g)?.length ?? 0;
  if (lineBreaks > 1 || /[\f\u2029]/.test(space)) return true;
  if (lineBreaks > 0 && /^(?:[•*·▪]|-|\d{1,2}[.)])\s/.test(text.slice(next.start, next.start + 4)))
    return true;
  if (isCloser(tokens, end) || FULL_STOP.test(next.text) || /^[,;:]$/.test(next.text)) return false;

  let stop = end - 1;
  while (stop > Math.max(start, end - 1 - MAX_MARKS) && isCloser(tokens, stop)) stop--;
  const mark = tokens[stop]!.text;
  if (UNSPACED_FULL_STOP.test(mark)) return true;
  if (space === "" || !/[.!?…]$/.test(mark)) return false;
  const word = firstWord(tokens, end);
  if (!FULL_STOP.test(mark)) return !LEADING.has(mark.toLowerCase()) && SENTENCE_OPENING_WORDS.has(word);
  // The "1." of a numbered list.
  if (stop === start + 1 && /^\d{1,2}$/.test(tokens[start]!.text)) return false;
  // A small letter goes on with the sentence, unless this writer begins sentences with one.
  return !/^\p{Ll}+$/u.test(word) || (mark.length === 1 && /^\p{Ll}/u.test(firstWord(tokens, start)));
}

/** A straight quote opens when it has space before it and none after. */
function isCloser(tokens: readonly Span[], index: number): boolean {
  const { start, end, text } = tokens[index]!;
  const opens = OPENER.test(text) && tokens[index - 1]?.end !== start && tokens[index + 1]?.start === end;
  return CLOSER.test(text) && !opens;
}

function firstWord(tokens: readonly Span[], from: number): string {
  return tokens.slice(from, from + MAX_MARKS).find((token) => !OPENER.test(token.text))?.text ?? "";
}
