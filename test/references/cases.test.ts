import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/index.js";
import { type Case, faultsOf } from "../support/cases.js";
import { collect, jsonLines } from "../support/cli.js";

const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

// The cases are model-written and model-labelled. A model may miss a few.
test.each([
  ["references", 0.93],
  ["verbs", 0.85],
])("nearly all of the cases on %s hold", async (name, share) => {
  const cases: Case[] = jsonLines(
    readFileSync(new URL(`../fixtures/${name}.jsonl`, import.meta.url), "utf8"),
  );
  const faults = await Promise.all(cases.map(async (each) => faultsOf(each, await parser.parse(each.text))));
  expect(faults.filter(({ length }) => length === 0).length, faults.flat().join("\n")).toBeGreaterThanOrEqual(
    share * cases.length,
  );
});

test("a Document has the fillers, the cue and the entities of a deal", async () => {
  const { sentences, entities } = await parser.parse(
    "Alder Corp said it bought Birchway and Cobalt for $45 million.",
  );
  const purchase = {
    happened: expect.closeTo(1, 0),
    cue: { start: 11, end: 15, text: "said", lemma: "say" },
  };
  const buyer = { start: 16, end: 18, text: "it", name: "Alder Corp", entity: 0 };
  const price = {
    start: 50,
    end: 61,
    name: "$45 million",
    entity: null,
    amount: { value: 45e6, unit: "USD" },
  };
  const goods = [
    { name: "Birchway", entity: 1 },
    { name: "Cobalt", entity: 2 },
  ];
  const expected = {
    ...purchase,
    arguments: [{ fillers: [buyer] }, { fillers: goods }, { fillers: [price] }],
  };
  expect(sentences[0]!.predicates[1]).toMatchObject({ roleset: "buy.01", ...expected });
  expect(sentences[0]!.frames.find(({ frame }) => frame === "Commerce_buy")).toMatchObject(expected);
  expect(entities[0]).toMatchObject({
    name: "Alder Corp",
    type: "organization",
    mentions: [{ text: "Alder Corp" }, { text: "it" }],
  });
});

const STORY = "Helen Varga chairs the board of Alder Corp. She hired Tom. He thanked her. The company grew. ";

test("turning entities off leaves all else as it was", async () => {
  const [on, off] = [await parser.parse(STORY), await parser.parse(STORY, { entities: false })];
  const emptied = JSON.stringify(on, (key, value) => (key === "fillers" || key === "entities" ? [] : value));
  expect(on.entities.length).toBeGreaterThan(2);
  expect(off).toEqual(JSON.parse(emptied));
});

test("the number of workers does not change a long text's entities", async () => {
  const other = await Parser.load({ workers: 2 });
  const [one, two] = await Promise.all([parser, other].map((each) => each.parse(STORY.repeat(12)))).finally(
    () => other.close(),
  );
  expect(one!.entities[0]!.mentions.length).toBeGreaterThan(24);
  expect(two).toEqual(one);
});

test("records with one newdoc id are read together, and others apart", async () => {
  const records = [
    { text: "Helen Varga runs a shop.", "newdoc id": "a" },
    { text: "She sells maps.", "newdoc id": "a" },
    { text: "She sells pens.", "newdoc id": "b" },
  ];
  const documents = await collect(parser.parseMany(records));
  const sellers = documents.map(
    (document) => "sentences" in document && document.sentences[0]!.predicates[0]!.arguments[0]!.fillers,
  );
  expect(sellers.slice(1)).toMatchObject([
    [{ name: "Helen Varga", entity: 0 }],
    [{ name: "she", entity: null }],
  ]);
  expect(documents[1]).toMatchObject({
    entities: [{ name: "Helen Varga", mentions: [{ start: 0, end: 3 }] }],
  });
});
