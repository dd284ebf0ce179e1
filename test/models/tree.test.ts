import { expect, test } from "vitest";
import { grammaticalFeaturesOf } from "../../src/models/grammatical-features.js";
import { Tree } from "../../src/models/tree.js";

/** Reads `word/TAG/head/relation`, with heads from 1 and 0 for the root. A word may be `form=lemma`. */
function tree(rows: string) {
  const tokens = rows.split(" ").map((row) => {
    const [text, tag, head, relation] = row.split("/") as [string, string, string, string];
    return {
      lemma: text.split("=").at(-1)!,
      tag,
      head: head === "0" ? null : Number(head) - 1,
      relation,
    };
  });
  return new Tree(tokens);
}

test.each([
  ["she/PRON/2/nsubj sold/VERB/0/root", 1, [false, null, "active"]],
  [
    "it/PRON/5/nsubj:pass can/AUX/5/aux not/PART/5/advmod be/AUX/5/aux:pass sold/VERB/0/root",
    4,
    [true, "can", "passive"],
  ],
  ["nobody/PRON/2/nsubj objected/VERB/0/root", 1, [true, null, "active"]],
  ["no/DET/2/det one/PRON/3/nsubj came/VERB/0/root", 2, [true, null, "active"]],
  ["no/DET/2/det attack/NOUN/0/root", 1, [true, null, null]],
  ["left/VERB/0/root without/SCONJ/3/mark paying/VERB/1/advcl", 2, [true, null, "active"]],
  ["stolen/VERB/2/amod car/NOUN/0/root", 0, [false, null, "passive"]],
  ["man/NOUN/0/root selling/VERB/1/acl", 1, [false, null, "active"]],
  [
    "will/AUX/3/aux not/PART/3/advmod buy/VERB/0/root or/CCONJ/5/cc sell/VERB/3/conj",
    4,
    [true, "will", "active"],
  ],
  [
    "did/AUX/3/aux not/PART/3/advmod buy/VERB/0/root but/CCONJ/5/cc sold/VERB/3/conj",
    4,
    [false, null, "active"],
  ],
  ["not/PART/3/advmod only/ADV/3/advmod sold/VERB/0/root", 2, [false, null, "active"]],
  ["can/AUX/3/aux not/PART/3/advmod afford/VERB/0/root", 0, [true, null, null]],
  ["can/AUX/2/aux afford/VERB/0/root", 0, [false, null, null]],
  [
    "do/AUX/3/aux not/PART/3/advmod work/VERB/0/root and/CCONJ/5/cc keeps=keep/VERB/3/conj",
    4,
    [false, null, "active"],
  ],
  [
    "do/AUX/3/aux not/PART/3/advmod work/VERB/0/root and/CCONJ/5/cc broke=break/VERB/3/conj",
    4,
    [false, null, "active"],
  ],
  [
    "have/AUX/3/aux not/PART/3/advmod called/VERB/0/root or/CCONJ/5/cc written=write/VERB/3/conj",
    4,
    [true, null, "active"],
  ],
  ["never/ADV/2/advmod had=have/VERB/0/root a/DET/4/det problem/NOUN/2/obj", 3, [true, null, null]],
  ["never/ADV/2/advmod had=have/VERB/0/root the/DET/4/det key/NOUN/2/obj", 3, [false, null, null]],
  ["never/ADV/2/advmod solved=solve/VERB/0/root a/DET/4/det problem/NOUN/2/obj", 3, [false, null, null]],
])("the polarity, modality and voice of %s", (rows, head, [negated, modal, voice]) => {
  const parsed = tree(rows);
  const [form] = rows.split(" ")[head]!.split(/[=/]/);
  expect(grammaticalFeaturesOf(parsed, head, form!)).toEqual({ negated, modal, voice });
});

test("the head of a span is its noun, also where the span is no subtree", () => {
  const parsed = tree("left/VERB/0/root with/ADP/5/case a/DET/5/det red/ADJ/5/amod bike/NOUN/1/obl");
  expect([
    parsed.contentHeadOf([1, 2, 3, 4]),
    parsed.contentHeadOf([1, 2, 3]),
    parsed.contentHeadOf([0, 1, 2, 3, 4]),
  ]).toEqual([4, 3, 0]);
});
