import { expect, test } from "vitest";
import { Symbols } from "../../src/models/yang-mitchell/symbols.js";
import { relationalExamples } from "../../src/training/yang-mitchell/relational-examples.js";
import { treeOf } from "../support/trees.js";

const [GIVING, SUPPLY, YIELDING] = [0, 1, 2];
const ROLE_ROWS = [[10, 11], [20], [30, 31, 32]];

const teacher = {
  bestPaths: 10,
  spanShapes: false,
  symbols: new Symbols(),
  roleRows: { ofFrames: ROLE_ROWS },
  tagger: { propose: async () => ({ spans: [{ start: 0, end: 1 }], frames: [{}] }) },
  decoders: { spanMarginals: () => [0.1, 0.8, 0.1] },
};
const frameScorer = {
  score: async () => ({ frames: [GIVING, YIELDING, SUPPLY].map((frame) => ({ frame })) }),
};

async function examplesOf(units, options, recall = undefined) {
  const sentence = {
    words: {},
    tree: treeOf("Mia/PROPN/nsubj/1 gave/VERB/root/-"),
    candidates: [{ tokens: [1], units, gold: { frame: GIVING, arguments: [[0, 0, 1]] } }],
  };
  const rows = [];
  for await (const row of relationalExamples([sentence], { ...teacher, ...options }, recall))
    rows.push({ roles: row.roles, gold: row.gold, teacher: [...row.teacher] });
  return rows;
}

const RIGHT = { roles: ROLE_ROWS[GIVING], gold: [1], teacher: [0.1, 0.8, 0.1] };

test("with a frame scorer, a target is also learnt under its likeliest wrong frame, where no span has a role", async () => {
  expect(await examplesOf([1, 2, 3], { frameScorer })).toEqual([
    { roles: ROLE_ROWS[YIELDING], gold: [0], teacher: [1, 0, 0, 0] },
    RIGHT,
  ]);
});

test("there is no such example without a scorer, for a word of one sense, or on dev", async () => {
  expect(await examplesOf([1, 2, 3], {})).toEqual([RIGHT]);
  expect(await examplesOf([1], { frameScorer })).toEqual([RIGHT]);
  expect(await examplesOf([1, 2, 3], { frameScorer }, { matched: 0, predicted: 0, gold: 0 })).toEqual([
    RIGHT,
  ]);
});
