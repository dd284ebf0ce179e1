import { bisect } from "./bisect.js";

/** A half-open interval: of UTF-16 code units in a text, or of tokens in a sentence. */
export interface Offsets {
  start: number;
  end: number;
}

/** A stretch of the input, such that `text.slice(span.start, span.end) === span.text`. */
export interface Span extends Offsets {
  text: string;
}

export function spanOf(text: string, { start, end }: Offsets): Span {
  return { start, end, text: text.slice(start, end) };
}

export function overlaps(left: Offsets, right: Offsets): boolean {
  return left.start < right.end && right.start < left.end;
}

export function byPosition(left: Offsets, right: Offsets): number {
  return left.start - right.start || left.end - right.end;
}

/** The indices of the tokens that any of the spans touches, in order. */
export function tokensUnder(tokens: readonly Offsets[], spans: readonly Offsets[]): number[] {
  const under = new Set<number>();
  for (const span of spans.toSorted(byPosition)) {
    let index = bisect(tokens, (token) => token.end <= span.start);
    while (tokens[index] && overlaps(tokens[index]!, span)) under.add(index++);
  }
  return [...under];
}

/**
 * The words that some spans cover: the runs of covered characters between white space, whichever spans they
 * came from.
 */
export function wordsOf(text: string, spans: readonly Offsets[]): Offsets[] {
  const words: Offsets[] = [];
  for (const span of spans.toSorted(byPosition)) {
    for (const match of text.slice(span.start, span.end).matchAll(/\S+/g)) {
      const start = span.start + match.index;
      const end = start + match[0].length;
      const last = words.at(-1);
      if (last && start <= last.end) last.end = Math.max(last.end, end);
      else words.push({ start, end });
    }
  }
  return words;
}

/** The same interval, shifted by `distance`. */
export function moved({ start, end }: Offsets, distance: number): Offsets {
  return { start: start + distance, end: end + distance };
}
