import { afterAll, expect, test } from "vitest";
import { nameKey } from "../../src/store/name-key.js";
import { Store } from "../../src/store/store.js";
import { scratchFolder } from "../support/cli.js";
import { indexerOf, tablesOf, writeFiles } from "../support/store.js";
import { DEAL, writtenStore } from "../support/written-parses.js";

const files = await writtenStore(scratchFolder(), [{ id: "a", sentences: DEAL }]);
const [document] = files.documents;
// New metadata makes the indexer copy the parse, so every row below has been through that too.
writeFiles(files.input, { "a.jsonl": JSON.stringify({ id: "a", text: document!.text, year: 2024 }) });
const copied = await indexerOf(files.parser)(files.input, files.store);
const store = await Store.open(files.store);
afterAll(() => store.close());

test("predicates, fillers, entities and mentions get rows, which a copied parse keeps", async () => {
  expect(copied).toMatchObject({ replaced: 1, sentences: 0 });
  const tables = await tablesOf(files.store);
  expect(tables.documents).toMatchObject([{ sentence_count: 2, word_count: 15 }]);
  expect(tables.predicates).toMatchObject([
    { predicate: 0, roleset: "say.01", instance: 0, cue: null },
    {
      predicate: 1,
      frame: "Commerce_buy",
      spans: [{ start_utf16: 22, start_codepoint: 21, text: "bought" }],
    },
    { sentence: 1, predicate: 2, instance: null, happened: 0.1, cue_lemma: "agree", cue: { text: "agreed" } },
  ]);
  expect(tables.predicate_arguments.map(({ role }) => role).join()).toBe("ARG0,ARG0,ARG1,ARG3,ARG0,ARG1");
  expect(tables.fillers.slice(1)).toMatchObject([
    { role: "Buyer", text: "it", name: "Alder Corp", name_key: "alder", entity: 0, roleset: "buy.01" },
    { role: "Goods", filler: 0, name: "Birchway" },
    { role: "Goods", filler: 1, name: "Cobalt", head_lemma: "cobalt" },
    { role: "Money", entity: null, amount_value: 45, amount_unit: "USD" },
  ]);
  expect(tables.predicate_fillers).toHaveLength(7);
  expect(tables.entities.map(({ name }) => name)).toEqual(["Alder Corp", "Birchway", "Cobalt"]);
  expect(tables.mentions[1]).toMatchObject({ entity: 0, mention: 1, text: "it", start_codepoint: 18 });
});

test("an instance comes back as the Document has it, in either unit", async () => {
  const corpus = await store.corpus("c");
  const { edges } = await corpus.instances();
  expect(edges.map(({ node: { document, sentence, index, ...instance } }) => instance)).toEqual(
    document!.sentences[0]!.frames,
  );
  const { node } = (await corpus.instances({}, { offsets: "codepoints" })).edges[1]!;
  expect([node.cue!.start, node.arguments[0]!.fillers[0]!.start]).toEqual([13, 18]);
});

test.each([
  ["Alder Corp", "ALDER CORP.", "Alder, Inc.", "Alder & Co", "alder", "Alder Co. Ltd"],
  ["U.S.", "US"],
  ["Wal-Mart", "Walmart", "Wal Mart S.A."],
])("%s has one key with its other spellings", (...names) => {
  expect(new Set(names.map(nameKey)).size).toBe(1);
});

test("names that differ in more keep apart", () => {
  const names = [
    "$4.5 million",
    "$45 million",
    "€45 million",
    "5%",
    "5",
    "C",
    "C#",
    "C++",
    "company",
    "Alderco",
    "Alder",
    "-",
  ];
  expect(new Set(names.map(nameKey)).size).toBe(names.length);
});
