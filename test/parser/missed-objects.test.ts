import { expect, test } from "vitest";
import { missedObjectOf } from "../../src/parser/missed-objects.js";
import { treeOf } from "../support/trees.js";

const tree = treeOf(
  "Alder/PROPN/nsubj/1 bought/VERB/root/- Birchway/PROPN/obj/1 of/ADP/case/4 Leeds/PROPN/nmod/2 ,/PUNCT/punct/2 today/NOUN/nmod/2",
);
const argument = (role, start, end) => ({ role, spans: [tree.spanOf({ start, end })] });
const objectOf = (found, voice = "active") =>
  missedObjectOf(tree, 1, { target: [tree.tokens[1]], arguments: found, voice, confidence: 0.8 });

test("an object with no role becomes ARG1, up to the next argument and without its comma", () => {
  expect(objectOf([argument("ARG0", 0, 1), argument("ARGM-TMP", 6, 7)])).toMatchObject({
    role: "ARG1",
    confidence: 0.4,
    spans: [{ text: "Birchway of Leeds" }],
    head: { text: "Birchway" },
  });
});

test("nothing is added if ARG1 is filled, the object has another role, or the verb is passive", () => {
  expect(objectOf([argument("ARG1", 0, 1)])).toBeUndefined();
  expect(objectOf([argument("ARG2", 2, 5)])).toBeUndefined();
  expect(objectOf([], "passive")).toBeUndefined();
});
