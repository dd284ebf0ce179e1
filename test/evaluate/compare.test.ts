import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import type { AnnotatedInstance } from "../../src/corpora/annotation.js";
import { pairedBootstrap } from "../../src/evaluate/bootstrap.js";
import { breakDown } from "../../src/evaluate/breakdowns.js";
import { drawFigure, FIGURE_KINDS } from "../../src/evaluate/figures.js";
import { loess } from "../../src/evaluate/loess.js";
import { pairUp } from "../../src/evaluate/report.js";
import { Lexicon } from "../../src/lexicon/lexicon.js";
import { Random, times } from "../../src/random.js";
import { INVENTORY } from "../semafor/support.js";

const points = (isRight: boolean) => ({ matched: Number(isRight), predicted: 1, gold: 1 });

test("the bootstrap finds a steady gain, and none between a system and itself", () => {
  const ours = times(400, (place) => points(place % 10 < 6));
  const others = times(400, (place) => points(place % 10 < 5));
  const { gain, otherF1, interval, p } = pairedBootstrap(ours, others);
  expect([otherF1, gain, p]).toEqual([0.5, expect.closeTo(0.1), 2 / 1001]);
  // Paired, the gain's standard error is the root of 0.1 × 0.9 / 400. Unpaired it would be over twice that.
  expect(interval).toEqual([expect.closeTo(0.1 - 1.96 * 0.015, 2), expect.closeTo(0.1 + 1.96 * 0.015, 2)]);
  expect(pairedBootstrap(others, ours)).toMatchObject({ gain: -gain, p });
  expect(pairedBootstrap(ours, ours)).toMatchObject({ gain: 0, interval: [0, 0], p: 1 });
});

test("two systems that are equally good differ significantly about one time in twenty", () => {
  const random = new Random(3);
  const system = () => times(60, () => points(random.next() < 0.6));
  const alarms = times(120, () => pairedBootstrap(system(), system()).p).filter((p) => p < 0.05).length;
  expect(alarms).toBeGreaterThan(0);
  expect(alarms).toBeLessThan(13);
});

test("loess keeps a line as it is, and flattens a zigzag", () => {
  const line = times(30, (place) => 3 - place / 2);
  expect(loess(line, 0.2)).toEqual(line.map((value) => expect.closeTo(value)));
  for (const value of loess(
    times(100, (place) => place % 2),
    0.2,
  ).slice(10, 90))
    expect(value).toBeCloseTo(0.5, 1);
  expect([loess([], 0.2), loess([4], 0.2)]).toEqual([[], [4]]);
});

const word = (place: number) => [{ start: 2 * place, end: 2 * place + 1 }];
const instance = (frame: string, roles: Record<string, number>): AnnotatedInstance => ({
  frame,
  target: word(0),
  arguments: Object.entries(roles).map(([role, place]) => ({ role, spans: word(place) })),
});
const lexicon = new Lexicon(INVENTORY);
const sentences = pairUp(
  [
    { id: "right", text: "x ".repeat(10), frames: [instance("Buy", { Buyer: 1, Goods: 2 })] },
    { id: "half", text: "x ".repeat(11), frames: [instance("Buy", { Buyer: 1 })] },
    { id: "wrong", text: "x ".repeat(61), frames: [instance("Get", { Theme: 2 })] },
    { id: "unannotated", text: "x ".repeat(30), frames: [] },
  ],
  new Map([
    ["right", [instance("Buy", { Buyer: 1, Goods: 2 })]],
    ["half", [instance("Buy", { Buyer: 3, Place: 1 })]],
    ["wrong", [instance("Buy", { Goods: 2 })]],
    ["unannotated", [instance("Pay", {})]],
  ]),
);

test.each([
  [
    "frame",
    [
      ["Buy", 2, 2 / 3, 1],
      ["Get", 1, 0, 0],
    ],
  ],
  [
    "role",
    [
      ["Buy.Buyer", 2, 0.5, 0.5],
      ["Buy.Goods", 1, 0.5, 1],
      ["Get.Theme", 1, 0, 0],
      ["Buy.Place", 0, 0, 0],
    ],
  ],
  [
    "length",
    [
      ["1–10", 1, 1, 1],
      ["11–20", 1, 1 / 3, 0.5],
      ["over 60", 1, 0, 0],
    ],
  ],
  [
    "role-frequency",
    [
      ["0", 1, 0, 0],
      ["1", 2, 0.5, 0.5],
      ["2–4", 1, 0.5, 0.5],
    ],
  ],
] as const)("the scores by %s", (kind, expected) => {
  const rows = breakDown(kind, sentences, lexicon);
  expect(rows.map(({ name, count, precision, recall }) => [name, count, precision, recall])).toEqual(
    expected,
  );
});

test.each(FIGURE_KINDS)("the figure by %s is well-formed, and a system's name stays text", (kind) => {
  const name = '<script>"a" & b</script>.jsonl';
  const svg = drawFigure(kind, new Map([[name, sentences]]), lexicon);
  const parser = new SaxesParser();
  const texts: string[] = [];
  parser.on("text", (text) => texts.push(text));
  parser.write(svg).close();
  expect(texts).toContain(name);
  expect(svg).toMatch(/<polyline points="([\d.]+,[\d.]+ ?){3}"/);
  expect(svg).not.toContain("NaN");
});
