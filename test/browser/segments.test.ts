import fc from "fast-check";
import { expect, test } from "vitest";
import { type Offsets, segmentsOf } from "../../src/browser/index.js";
import { randomSentence } from "./random-sentence.js";

const SEEDED = { seed: 1, numRuns: 300 };
const at = (start: number, end: number) => ({ start, end });

test("cuts a document at gapped targets, overlaps and a role on its own target, and keeps what parts its sentences", () => {
  const giveUp = { target: [at(4, 8), at(17, 19)], arguments: [{ role: "Theme", spans: [at(9, 16)] }] };
  const car = { target: [at(13, 16)], arguments: [{ role: "Vehicle", spans: [at(13, 16)] }] };
  const sitDown = { target: [at(22, 25), at(26, 30)] };
  const segments = segmentsOf({
    text: "Tom gave his car up.\n\nSit down",
    sentences: [{ frames: [giveUp, car] }, { frames: [sitDown as typeof car] }],
  });
  expect(
    segments.map((segment) => [
      segment.text,
      segment.targets,
      segment.arguments.map(({ argument }) => argument.role),
    ]),
  ).toEqual([
    ["Tom ", [], []],
    ["gave", [giveUp], []],
    [" ", [], []],
    ["his ", [], ["Theme"]],
    ["car", [car], ["Theme", "Vehicle"]],
    [" ", [], []],
    ["up", [giveUp], []],
    [".\n\n", [], []],
    ["Sit down", [sitDown], []],
  ]);
});

test("an empty text has no segments", () => {
  expect(segmentsOf({ text: "", sentences: [] })).toEqual([]);
});

test.each([
  [
    "a span outside the text",
    { start: 10, text: "Go", frames: [{ target: [at(0, 2)] }] },
    "between 10 and 12",
  ],
  [
    "a span without offsets",
    { start: 0, text: "Go", frames: [{ target: [{} as Offsets] }] },
    'select "start" and "end"',
  ],
  ["a document without its text", { text: undefined as never, sentences: [] }, 'select "text"'],
  [
    "a sentence without a start",
    { start: undefined as never, text: "Go", frames: [{ target: [at(0, 2)] }] },
    'select "start" of',
  ],
])("refuses %s", (_, parsed, message) => {
  expect(() => segmentsOf(parsed)).toThrow(message);
});

test("segments add up to the text, and no two neighbours have the same marks", () => {
  const property = fc.property(randomSentence, (sentence) => {
    const segments = segmentsOf(sentence);
    expect(segments.map(({ text }) => text).join("")).toBe(sentence.text);
    const all: object[] = sentence.frames.flatMap((instance) => [instance, ...instance.arguments]);
    const marks = segments.map((segment) =>
      [...segment.targets, ...segment.arguments.map(({ argument }) => argument)].map((mark) =>
        all.indexOf(mark),
      ),
    );
    for (const [index, { start, end, text }] of segments.entries()) {
      expect([start, end - start]).toEqual([segments[index - 1]?.end ?? sentence.start, text.length]);
      expect(text).not.toBe("");
      expect(marks[index]).not.toEqual(marks[index - 1]);
    }
  });
  fc.assert(property, SEEDED);
});

test("each character that is not white space has just the marks whose spans cover it", () => {
  const property = fc.property(randomSentence, (sentence) => {
    for (const segment of segmentsOf(sentence)) {
      for (const { index } of segment.text.matchAll(/\S/g)) {
        const offset = segment.start + index;
        const cover = (spans: Offsets[]) => spans.some(({ start, end }) => start <= offset && offset < end);
        expect(segment.targets).toEqual(sentence.frames.filter(({ target }) => cover(target)));
        expect(segment.arguments).toEqual(
          sentence.frames.flatMap((instance) =>
            instance.arguments
              .filter(({ spans }) => cover(spans))
              .map((argument) => ({ instance, argument })),
          ),
        );
      }
    }
  });
  fc.assert(property, SEEDED);
});

test.each([
  [{ text: "Mia ran.", sentences: [{ predicates: [] }] }, '"frames"'],
  [{ start: 0, text: "Mia ran." }, '"frames"'],
  [{ start: 0, text: "Mia ran.", frames: [{}] }, '"target"'],
  [{ start: 0, text: "Mia ran.", frames: [{ target: [], arguments: [{}] }] }, '"spans"'],
])("a list that %j lacks is named", (parsed, field) => {
  expect(() => segmentsOf(parsed as never)).toThrow(`A query must select ${field}`);
});
