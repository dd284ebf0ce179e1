import { expect, test } from "vitest";
import { governorOf } from "../../src/parser/factuality/governor-of.js";
import { understoodSubjectOf } from "../../src/parser/understood-subjects.js";
import { treeOf } from "../support/trees.js";

test.each([
  ["expected", "expect", undefined],
  ["promised", "promise", "Alder"],
])("in 'Alder %s Tom to grow', the verb %s gives the doer %s", (form, lemma, expected) => {
  const tree = treeOf(
    `Alder/PROPN/nsubj/1 ${form}/VERB/root/-/${lemma} Tom/PROPN/obj/1 to/PART/mark/4 grow/VERB/xcomp/1`,
  );
  const subject = { role: "ARG0", confidence: 1, spans: [tree.tokens[0]], head: tree.wordAt(0) };
  const predicates = new Map([
    [1, { voice: "active", arguments: [subject] }],
    [4, { voice: "active", arguments: [] }],
  ]);
  expect(understoodSubjectOf(tree, 4, predicates)?.head.text).toBe(expected);
});

test.each([
  ["from", "withholds"],
  ["for", undefined],
])("what one is banned %s is governed so: %s", (mark, expected) => {
  const tree = treeOf(`banned/VERB/root/-/ban ${mark}/SCONJ/mark/2 racing/VERB/advcl/0/race`);
  expect(governorOf(tree, 2, false)?.implication).toBe(expected);
});
