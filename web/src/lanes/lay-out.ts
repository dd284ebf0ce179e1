// Sets a sentence in lines, as an interlinear text. Under each line is a lane for each instance that has words on it.
// Words move apart just enough for every label to fit in its bar, so no label is cut or covers another.
import type { MarkedInstance, MarkedSentence } from "framespan/browser";
import { type Bar, barsBetween, barsOf } from "./bars.js";
import { type Cell, cellsOf, textOf } from "./cells.js";

/** The widths that a layout needs, in pixels. */
export interface Metrics<Instance extends MarkedInstance> {
  line: number;
  space: number;
  word(text: string): number;
  /** The least width of a bar that lies under these words. */
  bar(bar: Bar<Instance>, words: string): number;
}

export interface Line<Instance extends MarkedInstance> {
  cells: (Cell<Instance> & { left: number })[];
  lanes: Lane<Instance>[];
}

export interface Lane<Instance extends MarkedInstance> {
  instance: Instance;
  bars: PlacedBar<Instance>[];
}

export interface PlacedBar<Instance extends MarkedInstance> extends Bar<Instance> {
  words: string;
  left: number;
  right: number;
  /** Its row in the lane, from 0. An argument that covers its own target lies in a row below that. */
  row: number;
}

export function layOut<Instance extends MarkedInstance>(
  sentence: MarkedSentence<Instance>,
  metrics: Metrics<Instance>,
): Line<Instance>[] {
  const cells = cellsOf(sentence, metrics.line, metrics.word);
  const bars = barsOf(cells);
  const lines: Line<Instance>[] = [];
  for (let from = 0; from < cells.length; from += lines.at(-1)!.cells.length) {
    const set = (to: number) => setLine(cells.slice(from, to), barsBetween(bars, from, to), metrics);
    const ends = breaksAfter(cells, from, metrics);
    const line = set(ends.find((to) => set(to).width <= metrics.line) ?? from + 1);
    const lanes = sentence.frames
      .map((instance) => ({ instance, bars: inRows(line.bars.filter((bar) => bar.instance === instance)) }))
      .filter((lane) => lane.bars.length > 0);
    lines.push({ cells: line.cells, lanes });
  }
  return lines;
}

/** Where a line might end if no label needed room, best first: at a space, and as late as may be. */
function breaksAfter<Instance extends MarkedInstance>(
  cells: readonly Cell<Instance>[],
  from: number,
  { line, space }: Metrics<Instance>,
): number[] {
  const ends: number[] = [];
  for (let to = from + 1, width = 0; to <= cells.length && width <= line; to++) {
    width += cells[to - 1]!.width + (cells[to]?.spaceBefore ? space : 0);
    ends.unshift(to);
  }
  const atSpace = (to: number) => cells[to]?.spaceBefore ?? true;
  return [...ends.filter(atSpace), ...ends.filter((to) => !atSpace(to))];
}

function setLine<Instance extends MarkedInstance>(
  cells: readonly Cell<Instance>[],
  bars: readonly Bar<Instance>[],
  metrics: Metrics<Instance>,
) {
  const wordsOf = ({ from, to }: Bar<Instance>) => textOf(cells.slice(from, to));
  const room = cells.map(() => ({ before: 0, after: 0 }));
  const place = () => {
    let right = 0;
    return cells.map(({ width, spaceBefore }, index) => {
      const left = right + (spaceBefore && index > 0 ? metrics.space : 0);
      right = left + room[index]!.before + width + room[index]!.after;
      return { left, right };
    });
  };

  // Short bars first, since the room that they take also serves the longer bars around them.
  let boxes = place();
  for (const bar of bars.toSorted((left, right) => left.to - left.from - (right.to - right.from))) {
    const needed = Math.min(metrics.bar(bar, wordsOf(bar)), metrics.line);
    const lack = needed - (boxes[bar.to - 1]!.right - boxes[bar.from]!.left);
    if (lack <= 0) continue;
    // Room is added only where there is a space, so that a word stays next to its punctuation or to the margin.
    const looseBefore = bar.from > 0 && cells[bar.from]!.spaceBefore;
    const looseAfter = cells[bar.to]?.spaceBefore ?? true;
    const before = !looseAfter ? lack : looseBefore ? Math.floor(lack / 2) : 0;
    room[bar.from]!.before += before;
    room[bar.to - 1]!.after += lack - before;
    boxes = place();
  }

  return {
    width: boxes.at(-1)!.right,
    cells: cells.map((cell, index) => ({ ...cell, left: boxes[index]!.left + room[index]!.before })),
    bars: bars.map((bar) => ({
      ...bar,
      words: wordsOf(bar),
      left: boxes[bar.from]!.left,
      right: boxes[bar.to - 1]!.right,
    })),
  };
}

/** Gives each bar the first row in which it covers no other. The target chooses first. */
function inRows<Instance extends MarkedInstance>(
  bars: Omit<PlacedBar<Instance>, "row">[],
): PlacedBar<Instance>[] {
  const placed: PlacedBar<Instance>[] = [];
  for (const bar of [
    ...bars.filter(({ argument }) => !argument),
    ...bars.filter(({ argument }) => argument),
  ]) {
    const taken = placed.filter(({ from, to }) => from < bar.to && bar.from < to).map(({ row }) => row);
    let row = 0;
    while (taken.includes(row)) row++;
    placed.push({ ...bar, row });
  }
  return placed;
}
