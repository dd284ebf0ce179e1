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
  return joinRightToLeft(cells, lineWidth, widthOf);
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/**
 * Cells are set from left to right, which would reverse a phrase in Arabic or Hebrew. So as much of one as fits on
 * a line becomes one cell, in which the browser orders the words. A bar under any of them covers them all.
 */
function joinRightToLeft<Instance extends MarkedInstance>(
  cells: Cell<Instance>[],
  lineWidth: number,
  widthOf: (text: string) => number,
): Cell<Instance>[] {
  const joined: Cell<Instance>[] = [];
  for (const cell of cells) {
    // Numbers and punctuation between two such words belong to the phrase.
    const from = RIGHT_TO_LEFT.test(cell.text) ? joined.findLastIndex(({ text }) => /\p{L}/u.test(text)) : -1;
    const phrase = RIGHT_TO_LEFT.test(joined[from]?.text ?? "") ? [...joined.slice(from), cell] : [];
    const text = textOf(phrase);
    if (phrase.length === 0 || widthOf(text) > lineWidth) {
      joined.push(cell);
      continue;
    }
    const targets = new Set(phrase.flatMap(({ segment }) => segment.targets));
    const marks = new Map(
      phrase.flatMap(({ segment }) => segment.arguments).map((mark) => [mark.argument, mark]),
    );
    const segment = { ...phrase[0]!.segment, targets: [...targets], arguments: [...marks.values()] };
    joined.splice(from, joined.length, { ...phrase[0]!, text, width: widthOf(text), segment });
  }
  return joined;
}

export function textOf(cells: readonly { text: string; spaceBefore: boolean }[]): string {
  return cells.map(({ text, spaceBefore }, index) => (spaceBefore && index > 0 ? ` ${text}` : text)).join("");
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
