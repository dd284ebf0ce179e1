import { expect, test } from "vitest";
import { formatFactorGraphs, parseFactorGraphs } from "../../src/decode/index.js";
import { forSeeds, randomGraph, times } from "./random.js";

const TEXT = "3\n2\n0.5\n-1\n2e-7\nXOR 2 1 2\nOROUT 3 1 -2 3\n\n";
const GRAPH = {
  scores: [0.5, -1, 2e-7],
  factors: [
    { type: "XOR", literals: [1, 2] },
    { type: "OROUT", literals: [1, -2, 3] },
  ],
} as const;

test("graphs are written in the reference solver's layout", () => {
  expect(formatFactorGraphs([GRAPH, GRAPH])).toBe(TEXT + TEXT);
});

test("what is written reads back exactly", () => {
  forSeeds(50, (random) => {
    const graphs = times(random.integer(0, 3), () => randomGraph(random, 8, random.integer(0, 5)));
    expect(parseFactorGraphs(formatFactorGraphs(graphs))).toEqual(graphs);
  });
});

test.each([
  ["Windows line ends and a byte order mark", `\uFEFF${TEXT.replaceAll("\n", "\r\n")}`],
  ["no last newline", TEXT.trimEnd()],
  ["tabs and padding", TEXT.replaceAll(" ", "\t ").replaceAll("\n", " \n ")],
  ["comments", `# a graph\n${TEXT.replace("0.5", "0.5 # the frame")}`],
  [
    "lower case and other spellings of numbers",
    TEXT.toLowerCase().replace("0.5", "+.5").replace("e-7", "E-07"),
  ],
])("a file with %s is read", (_, text) => {
  expect(parseFactorGraphs(text)).toEqual([GRAPH]);
});

test.each([
  ["3\n2\n", "3.5\n2\n", 'the number of variables on line 1, but got "3.5".'],
  ["0.5", "0,5", 'the score of variable 1 on line 3, but got "0,5".'],
  ["2e-7\n", "", 'the score of variable 3 on line 5, but got "XOR 2 1 2".'],
  ["XOR 2", "PAIR 2", 'a factor of type XOR, ATMOSTONE, OR, XOROUT, OROUT on line 6, but got "PAIR 2 1 2".'],
  ["XOR 2", "XOR 3", "a factor's type, its number of literals, and that many literals on line 6"],
  ["-2 3", "-2 4", "variables from 1 to 3, each at most once, on line 7"],
  ["-2 3", "-1 3", "variables from 1 to 3, each at most once, on line 7"],
  ["OROUT 3 1 -2 3\n", "", "a factor after line 6, but the file ends."],
])("changing %j to %j is refused", (from, to, message) => {
  expect(() => parseFactorGraphs(TEXT.replace(from, to))).toThrow(`Expected ${message}`);
});
