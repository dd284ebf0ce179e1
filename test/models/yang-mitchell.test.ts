import { expect, test } from "vitest";
import { Tree } from "../../src/models/tree.js";
import { relationalFeatures } from "../../src/models/yang-mitchell/relational-features.js";
import { marksOf } from "../../src/models/yang-mitchell/sequence-features.js";
import { Symbols } from "../../src/models/yang-mitchell/symbols.js";

const treeOf = (rows: [string, number | null, string][]) =>
  new Tree(rows.map(([tag, head, relation]) => ({ lemma: "", tag, head, relation })));

// Mia wants to buy a bike
const TREE = treeOf([
  ["PROPN", 1, "nsubj"],
  ["VERB", null, "root"],
  ["PART", 3, "mark"],
  ["VERB", 1, "xcomp"],
  ["DET", 5, "det"],
  ["NOUN", 3, "obj"],
]);

function featuresOf(spans: [number, number][], spanShapes: boolean, tree = TREE, target = [3]) {
  const symbols = new Symbols();
  const offsets = spans.map(([start, end]) => ({ start, end }));
  const features = relationalFeatures(target, offsets, tree, symbols, { spanShapes });
  const bags = (name: string) => {
    const members = features[`${name}s`]!.map((member) =>
      /Label/.test(name) ? symbols.list[member] : member,
    );
    return features[`${name}Counts`]!.map((count) => members.splice(0, count));
  };
  return { features, bags, path: features.pathLabels!.map((label) => symbols.list[label]) };
}

test("the region is the five words around each word of the target", () => {
  expect(marksOf([3, 5], { pieces: [], pieceCounts: Array(9).fill(1) })).toEqual([0, 1, 1, 2, 1, 2, 1, 1, 0]);
});

test("without span shapes, a span has the features of Section 4.2", () => {
  const { features, bags, path } = featuresOf([[0, 1]], false);
  expect(bags("targetWord")).toEqual([[3], [2, 5]]);
  expect(bags("targetLabel")).toEqual([["is VERB", "as xcomp", "mark", "obj"]]);
  expect(bags("spanWord")).toEqual([[0], [], [1, 2], [], []]);
  expect(bags("spanLabel")).toEqual([["is PROPN", "as nsubj"], [], []]);
  expect(path).toEqual(["from VERB", "up xcomp", "down nsubj", "", "", ""]);
  expect(features).toMatchObject({ pathWords: [3, 1, 0, 0, 0, 0], pathLengths: [3] });
});

test("spans with one head share a path, and differ in their shapes", () => {
  const { features, bags } = featuresOf(
    [
      [4, 6],
      [5, 6],
    ],
    true,
  );
  expect(features).toMatchObject({ spanPaths: [0, 0], pathLengths: [2] });
  expect(bags("spanWord").slice(5)).toEqual([[5], [4], [4], [5], [5]]);
  expect([bags("spanLabel")[2], bags("spanLabel")[5]]).toEqual([["subtree"], ["drops det left"]]);
});

test("a long path keeps its two ends", () => {
  const chain = treeOf(
    Array.from({ length: 9 }, (_, token) => ["NOUN", token === 0 ? null : token - 1, "nmod"]),
  );
  expect(featuresOf([[8, 9]], true, chain, [0]).features.pathWords).toEqual([0, 1, 2, 6, 7, 8]);
});

test("a label that training did not see is 0", () => {
  const symbols = new Symbols();
  expect([symbols.of("obj"), symbols.closed().of("obj"), symbols.closed().of("iobj")]).toEqual([1, 1, 0]);
});
