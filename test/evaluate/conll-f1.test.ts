import { expect, test } from "vitest";
import { conllScores } from "../../src/evaluate/conll-f1.js";

const clusters = (text: string) => text.split(" ").map((cluster) => [...cluster]);

test("the worked example of Pradhan et al. (2014) gets its published scores", () => {
  const { muc, bCubed, ceaf } = conllScores([
    { gold: clusters("abc defg"), predicted: clusters("ab cd fghi") },
  ]);
  const rounded = [muc, bCubed, ceaf].map(({ recall, precision }) =>
    [recall, precision].map((rate) => rate.toFixed(2)),
  );
  expect(rounded).toEqual([
    ["0.40", "0.40"],
    ["0.42", "0.50"],
    ["0.65", "0.43"],
  ]);
});

test("CEAF takes the best matching, which is not the greedy one", () => {
  const { ceaf } = conllScores([{ gold: clusters("abcde fg"), predicted: clusters("abcfg de") }]);
  expect(ceaf.recall).toBeCloseTo((4 / 7 + 4 / 7) / 2);
});
