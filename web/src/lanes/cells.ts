import { type MarkedInstance, type MarkedSentence, type Segment, segmentsOf } from "framespan/browser";

/** A word, or the part of one that lies in one segment. A line never breaks inside a cell. */
export interface Cell<Instance extends MarkedInstance> {
  text: string;
  start: number;
  width: number;
  spaceBefore: boolean;
  segment: Segment<Instance>;
}

export function cellsOf<Instance extends MarkedInstance>(
  sentence: MarkedSentence<Instance>,
  lineWidth: number,
  widthOf: (text: string) => number,
): Cell<Instance>[] {
  const cells: Cell<Instance>[] = [];
  let end = sentence.start;
  for (const segment of segmentsOf(sentence)) {
    for (const { 0: word, index } of segment.text.matchAll(/\S+/g)) {
      let start = segment.start + index;
      for (const text of widthOf(word) > lineWidth ? cutToFit(word, lineWidth, widthOf) : [word]) {
        cells.push({ text, start, width: widthOf(text), spaceBefore: start > end, segment });
        start += text.length;
        end = start;
      }
    }
  }
  return cells;
}

/** Cuts a word that is longer than a line, such as a URL, into parts that fit. */
function cutToFit(word: string, lineWidth: number, widthOf: (text: string) => number): string[] {
  const parts: string[] = [];
  for (const { segment: letter } of new Intl.Segmenter().segment(word)) {
    if (parts.length > 0 && widthOf(parts.at(-1) + letter) <= lineWidth) parts.push(parts.pop() + letter);
    else parts.push(letter);
  }
  return parts;
}
