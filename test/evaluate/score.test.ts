import { expect, test } from "vitest";
import type { AnnotatedInstance } from "../../src/corpora/annotation.js";
import { asTyped } from "../../src/evaluate/as-typed.js";
import { calibrationError, fitCalibration } from "../../src/evaluate/calibration.js";
import { scorePredictions } from "../../src/evaluate/report.js";
import type { Frame } from "../../src/lexicon/inventory.js";
import { Lexicon } from "../../src/lexicon/lexicon.js";
import { calibrate } from "../../src/models/calibration.js";

const frame = (name: string, core: string): Frame => ({
  name,
  roles: [core, "Time", "Path"].map((role) => ({
    name: role,
    coreType: role === core ? "Core" : "Peripheral",
    semanticTypes: [],
  })),
  semanticTypes: [],
  requires: [],
  excludes: [],
});
const lexicon = new Lexicon({
  release: "1.7",
  frames: [frame("Buy", "Buyer"), frame("Get", "Recipient"), frame("Far", "Agent")],
  relations: [
    { type: "Inheritance", parent: "Get", child: "Buy", roles: [["Recipient", "Buyer"]] },
    { type: "See_also", parent: "Far", child: "Buy", roles: [] },
  ],
  units: ["Buy", "Get"].map((name, id) => ({ id, name: "pick up.v", frame: name, lexemes: [] })),
  wordForms: [],
});

const TEXT = "Mia who picked up now";
const spans = (...words: string[]) =>
  words.map((word) => ({ start: TEXT.indexOf(word), end: TEXT.indexOf(word) + word.length }));
const instance = (
  frame: string,
  roles: Record<string, string[]> = {},
  target = ["picked up"],
): AnnotatedInstance => ({
  frame,
  lexicalUnit: "pick up.v",
  target: spans(...target),
  arguments: Object.entries(roles).map(([role, words]) => ({ role, spans: spans(...words) })),
});
const score = (gold: AnnotatedInstance[], guess: AnnotatedInstance[]) =>
  scorePredictions([{ id: "1", text: TEXT, frames: gold }], new Map([["1", guess]]), lexicon);

test("a frame and a core role are worth 1, and another role half", () => {
  const { exact } = score(
    [instance("Buy", { Buyer: ["Mia"], Time: ["now"] })],
    [instance("Buy", { Buyer: ["Mia"] })],
  );
  expect(exact.full).toMatchObject({ goldPoints: 2.5, predictedPoints: 2, precision: 1, recall: 0.8 });
  expect(exact.arguments.f1).toBeCloseTo(0.8);
});

test("the pieces of a role match whole and are not merged, but those of a Path count apart", () => {
  const recall = (role: string, guess: string[]) =>
    score([instance("Buy", { [role]: ["Mia", "who"] })], [instance("Buy", { [role]: guess })]).exact.arguments
      .recall;
  expect([
    recall("Buyer", ["who", "Mia"]),
    recall("Buyer", ["Mia"]),
    recall("Buyer", ["Mia who"]),
    recall("Path", ["Mia"]),
  ]).toEqual([1, 0, 0, 0.5]);
});

test("targets are compared by their words, and the last annotation stands", () => {
  const report = score(
    [instance("Get"), instance("Buy")],
    [instance("Buy", {}, ["picked", "up"]), instance("Far", {}, ["now"])],
  );
  expect(report.targets).toMatchObject({ precision: 0.5, recall: 1 });
  expect(report.frameAccuracy).toEqual({
    all: { targets: 1, accuracy: 1 },
    ambiguous: { targets: 1, accuracy: 1 },
  });
});

test("a related frame earns partial credit, with the roles that are related alike", () => {
  const gold = [instance("Buy", { Buyer: ["Mia"], Time: ["now"] })];
  const { exact, partial } = score(gold, [instance("Get", { Recipient: ["Mia"], Time: ["now"] })]);
  expect(exact.full.f1).toBe(0);
  expect(partial.full.recall).toBeCloseTo((0.8 + 0.8) / 2.5);
  expect(score(gold, [instance("Far")]).partial.full.f1).toBe(0);
});

test("a sentence with no gold points is skipped, with its predictions", () => {
  expect(score([instance("Buy")], [instance("Buy", { Buyer: ["Mia"] })]).exact.arguments).toMatchObject({
    sentences: 0,
    predictedPoints: 0,
  });
});

test("calibration finds the line that mends an overconfident model", () => {
  const truth = { slope: 0.5, shift: -0.4 };
  const verdicts = [0.55, 0.7, 0.9, 0.97, 0.995].flatMap((confidence) =>
    Array.from({ length: 400 }, (_, index) => ({
      confidence,
      isRight: (index * 0.618034) % 1 < calibrate(truth, confidence),
    })),
  );
  const line = fitCalibration(verdicts);
  expect([line.slope, line.shift]).toEqual([expect.closeTo(0.5, 1), expect.closeTo(-0.4, 1)]);
  expect(calibrationError(verdicts)).toBeGreaterThan(0.1);
  expect(
    calibrationError(
      verdicts.map((verdict) => ({ ...verdict, confidence: calibrate(line, verdict.confidence) })),
    ),
  ).toBeLessThan(0.01);
});

test("text as typed keeps its annotation on the same words", () => {
  const text = "`` We ca n't pay Mia 's entry - level rent , '' she said .";
  const at = (words: string) => [{ start: text.indexOf(words), end: text.indexOf(words) + words.length }];
  const fillers = [
    "We",
    "n't",
    "Mia 's",
    "entry - level rent",
    "`` We ca n't pay Mia 's entry - level rent , ''",
    "she",
  ];
  const typed = asTyped({
    id: "1",
    text,
    frames: [
      {
        frame: "Say",
        target: at("said"),
        arguments: fillers.map((words) => ({ role: "Any", spans: at(words) })),
      },
    ],
  });
  expect(typed.text).toBe("“We can’t pay Mia’s entry-level rent,” she said.");
  const { target, arguments: filled } = typed.frames[0]!;
  expect(
    [...target, ...filled.flatMap(({ spans }) => spans)].map(({ start, end }) =>
      typed.text.slice(start, end),
    ),
  ).toEqual([
    "said",
    "We",
    "n’t",
    "Mia’s",
    "entry-level rent",
    "“We can’t pay Mia’s entry-level rent,”",
    "she",
  ]);
});
