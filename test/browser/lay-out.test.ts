import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut, type Metrics } from "../../web/src/lanes/lay-out.js";
import { randomSentence } from "./random-sentence.js";

type Instance = { target: Spans; arguments: { role: string; spans: Spans }[] };
type Spans = { start: number; end: number }[];

const at = (start: number, end: number) => [{ start, end }];

/** Every character is one wide, so that a layout can be drawn as text. */
const monospace = (line: number): Metrics<Instance> => ({
  line,
  space: 1,
  word: (text) => text.length,
  bar: ({ argument }) => argument?.role.length ?? 0,
});

function draw(text: string, frames: Instance[], width: number): string[] {
  return layOut({ start: 0, text, frames }, monospace(width)).flatMap(({ cells, lanes }) => [
    cells.reduce((line, cell) => line.padEnd(cell.left) + cell.text, ""),
    ...lanes.flatMap(({ bars }) => {
      const rows: string[] = [];
      for (const { row, left, right, argument } of bars.toSorted((one, other) => one.left - other.left)) {
        const label = (argument?.role ?? "").padEnd(right - left, argument ? "-" : "#");
        rows[row] = (rows[row] ?? "").padEnd(left) + label;
      }
      return rows;
    }),
  ]);
}

const giveUp = {
  target: [...at(2, 6), ...at(14, 16)],
  arguments: [
    { role: "Giver", spans: at(0, 1) },
    { role: "Theme", spans: at(7, 13) },
  ],
};
const car = { target: at(10, 13), arguments: [{ role: "Vehicle", spans: at(10, 13) }] };

test("makes room for labels, and puts a role below its own target", () => {
  expect(draw("I gave my car up.", [giveUp, car], 80)).toEqual([
    "I     gave my   car   up.",
    "Giver #### Theme----- ##",
    "              #######",
    "              Vehicle",
  ]);
});

test("repeats a lane, and the label of a bar, only on the lines that they reach", () => {
  expect(draw("I gave my car up.", [giveUp, car], 16)).toEqual([
    "I     gave  my",
    "Giver #### Theme",
    "car     up.",
    "Theme-- ##",
    "#######",
    "Vehicle",
  ]);
});

test("cuts a word that is longer than a line", () => {
  expect(draw("See abcdefghijkl.", [], 6)).toEqual(["See", "abcdef", "ghijkl", "."]);
});

test("everything fits its line, nothing covers anything, and each word has the bars of its spans", () => {
  const property = fc.property(randomSentence, fc.integer({ min: 3, max: 60 }), (sentence, width) => {
    const lines = layOut<Instance>(sentence, monospace(width));
    const words = lines.flatMap(({ cells }) => cells.map(({ text }) => text));
    expect(words.join("")).toBe(sentence.text.replace(/\s/g, ""));
    for (const { cells, lanes } of lines) {
      const boxes = cells.map(({ left, text }) => ({ left, right: left + text.length, row: 0 }));
      for (const row of [boxes, ...lanes.map(({ bars }) => bars)]) {
        expect(row.filter(({ left, right }) => left < 0 || right > width)).toEqual([]);
        const clashes = (one: (typeof row)[number]) =>
          row.some(
            (other) =>
              other !== one && other.row === one.row && other.left < one.right && one.left < other.right,
          );
        expect(row.filter(clashes)).toEqual([]);
      }
      const bars = lanes.flatMap((lane) => lane.bars);
      expect(
        bars.filter((bar) => bar.right - bar.left < Math.min(width, bar.argument?.role.length ?? 0)),
      ).toEqual([]);
      for (const { left, start } of cells) {
        const covers = (spans: Spans) => spans.some((span) => span.start <= start && start < span.end);
        const expected = sentence.frames.flatMap((instance) => [
          ...(covers(instance.target) ? [instance] : []),
          ...instance.arguments.filter(({ spans }) => covers(spans)),
        ]);
        const below = bars.filter((bar) => bar.left <= left && left < bar.right);
        expect(below.map((bar) => bar.argument ?? bar.instance)).toEqual(expect.arrayContaining(expected));
        expect(below).toHaveLength(expected.length);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a right-to-left phrase is one cell on each line, with its numbers and the bars of all its words", () => {
  const text = "read אב, 12 גד הו now";
  const frames = [{ target: at(0, 4), arguments: [{ role: "Text", spans: at(12, 14) }] }];
  const cellsAt = (width: number) =>
    layOut({ start: 0, text, frames }, monospace(width)).map(({ cells }) => cells.map((cell) => cell.text));
  expect(cellsAt(40)).toEqual([["read", "אב, 12 גד הו", "now"]]);
  expect(cellsAt(10)).toEqual([["read"], ["אב, 12 גד"], ["הו", "now"]]);
  expect(draw(text, frames, 40)[1]).toBe("#### Text--------");
});
