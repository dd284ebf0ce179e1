import { expect, test } from "vitest";
import { scoresOfPropositions, srlPoints } from "../../src/evaluate/srl-eval.js";

/** Reads `A0:0 C-A0:4` as phrases of one character at those places. */
function proposition(phrases: string, predicate = 9, frame = "go.01") {
  const own = (phrases.match(/\S+/g) ?? []).map((phrase) => phrase.split(":") as [string, string]);
  return {
    frame,
    target: [{ start: predicate, end: predicate + 1 }],
    arguments: own.map(([role, at]) => ({ role, spans: [{ start: Number(at), end: Number(at) + 1 }] })),
  };
}

test.each([
  ["a wrong label or place earns nothing", "A0:0 A1:2 A2:4", "A0:0 A2:2 A2:5", [1, 3, 3]],
  ["a C- phrase is part of its argument", "A1:0 C-A1:4", "C-A1:4 A1:0", [1, 1, 1]],
  ["an argument without its C- phrase is wrong", "A1:0 C-A1:4", "A1:0", [0, 1, 1]],
  ["a repeated label is no continuation", "A1:0 C-A1:4", "A1:0 A1:4", [0, 2, 1]],
  ["a C- phrase continues the last of its label", "A1:0 A1:2 C-A1:4", "A1:0", [1, 1, 2]],
  ["a C- phrase with nothing before it is an argument", "C-A1:0 C-A1:4", "A1:0 C-A1:4", [1, 1, 1]],
  ["an R- phrase stands alone", "A0:0 R-A0:2", "R-A0:2", [1, 1, 2]],
  ["the predicate's own phrases do not count", "V:9 A0:0", "V:9 C-V:7", [0, 0, 1]],
])("%s", (_, truth, guess, [matched, predicted, gold]) => {
  expect(srlPoints([proposition(truth)], [proposition(guess)])).toEqual({ matched, predicted, gold });
});

test("the spans of one role in a Document are separate phrases", () => {
  const gold = proposition("AM-TMP:0 AM-TMP:4");
  const merged = {
    ...gold,
    arguments: [{ role: "AM-TMP", spans: gold.arguments.flatMap(({ spans }) => spans) }],
  };
  expect(srlPoints([gold], [merged])).toEqual({ matched: 2, predicted: 2, gold: 2 });
});

test("the roleset and a stray predicate do not count, but a missed predicate does", () => {
  const guesses = [proposition("A0:0", 9, "go.02"), proposition("A0:0", 7)];
  expect(srlPoints([proposition("A0:0"), proposition("A1:0", 8)], guesses)).toEqual({
    matched: 1,
    predicted: 1,
    gold: 2,
  });
});

test("arguments predicted in a sentence that has none cost precision", () => {
  const gold = [proposition("A0:0"), proposition("")].map((own, id) => ({
    id: `${id}`,
    text: "",
    frames: [own],
  }));
  const predictions = new Map(gold.map(({ id }) => [id, [proposition("A0:0")]]));
  expect(scoresOfPropositions(gold, predictions)).toMatchObject({ precision: 0.5, recall: 1, sentences: 2 });
});
