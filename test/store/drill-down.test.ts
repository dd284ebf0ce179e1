// What a page needs in order to lead from each count to just what it counts, all in one version of the corpus.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { answerTo } from "../../src/store/export/answer.js";
import { writeAnswer } from "../../src/store/export/write-answer.js";
import { deleteCorpus, deleteDocuments, indexFiles, Store } from "../../src/store/index.js";
import { collect, scratchFolder } from "../support/cli.js";
import { NEWS } from "../support/news.js";
import { FORMAT_1_STORE, nodesOf, project } from "../support/store.js";
import { writtenStore } from "../support/written-parses.js";

const scratch = scratchFolder();
const DAYS = ["2024-03-01", "2024-03-09", "2024-03-09", "9999-12-31"];
const records = NEWS.map((record, at) => ({
  ...record,
  year: Number(String(record.day).slice(0, 4)),
  due: DAYS[at],
}));
const store = await Store.open((await writtenStore(scratch, records)).store);
const corpus = await store.corpus("c");
afterAll(() => store.close());

test("a version answers alike after documents are added, and is refused once one of its own is deleted", async () => {
  const files = await writtenStore(scratch, NEWS);
  const changing = await Store.open(files.store);
  const { version } = await changing.corpus("c");
  const more = join(files.input, "more.jsonl");
  writeFileSync(more, JSON.stringify({ id: "e", text: files.documents[0]!.text }));
  await indexFiles(files.parser, [more], { store: files.store, corpus: "c" });
  const held = await changing.corpus("c", version);
  expect([await held.countDocuments(), await (await changing.corpus("c")).countDocuments()]).toEqual([4, 5]);

  await deleteDocuments(files.store, "c", ["a"]);
  await expect(held.search({ words: "Alder" })).rejects.toMatchObject({ code: "CORPUS_CHANGED" });
  await expect(changing.corpus("c", version)).rejects.toMatchObject({ code: "CORPUS_CHANGED" });

  await deleteCorpus(files.store, "c");
  await indexFiles(files.parser, [more], { store: files.store, corpus: "c" });
  await expect(changing.corpus("c", version)).rejects.toMatchObject({ code: "CORPUS_CHANGED" });
  changing.close();
});

test("a server's store may be an empty folder, but not a missing one or one with other files", async () => {
  const { folder, store: path } = project(scratch, { "notes.txt": "Not a store." });
  await expect(Store.openEvenIfEmpty(path)).rejects.toMatchObject({ code: "STORE_MISSING" });
  await expect(Store.openEvenIfEmpty(folder)).rejects.toMatchObject({ code: "STORE_MISSING" });
  mkdirSync(path);
  writeFileSync(join(path, ".DS_Store"), "");
  const empty = await Store.openEvenIfEmpty(path);
  expect(await empty.corpora()).toEqual([]);
  empty.close();
});

test("a search by name or lemma marks just as many words as were counted", async () => {
  const marked = async (words: string, by: "NAME" | "LEMMA") =>
    nodesOf(await corpus.search({ words, by })).flatMap(({ matches }) => matches.map(({ text }) => text));
  expect(await marked("Alder Corp", "NAME")).toEqual(["Alder Corp", "it", "It", "ALDER, Inc."]);
  for (const { name, count } of nodesOf(await corpus.names()))
    expect(await marked(name, "NAME")).toHaveLength(count);
  expect(await marked("impose", "LEMMA")).toEqual(["impose", "imposes", "imposed"]);
  expect(await marked("imposed", "LEMMA")).toEqual([]);
  expect(await marked("Nobody", "NAME")).toEqual([]);
});

test("conditions on fillers find just the predicates that a profile counts", async () => {
  const own = { roles: ["ARG0"], names: ["government"] };
  const count = async (where: object) => (await corpus.predicateCount({ where })).count;
  expect([await count({ roles: [own] }), await count({ roles: [{ ...own, exceptTarget: true }] })]).toEqual([
    3, 2,
  ]);
  for (const word of ["big", "slow"])
    expect(await count({ roles: [{ roles: ["ARG2"], fillerHeads: [word] }] })).toBe(1);
  expect(await count({ roles: [{ roles: ["ARG2"], fillerHeads: ["small"] }] })).toBe(0);
});

test("documents can be chosen by the values that they lack, and years by their decade", async () => {
  const ids = async (condition: { field: string; values?: string[]; except?: string[] }) =>
    nodesOf(await corpus.documents({ metadata: [condition] })).map(({ documentId }) => documentId);
  expect(await ids({ field: "speaker", except: ["Ash", "Cedar"] })).toEqual(["c"]);
  expect(await ids({ field: "year", values: ["1970s", "1996"] })).toEqual(["a", "b", "d"]);
  expect(await ids({ field: "day", except: ["1970s"] })).toEqual(["c", "d"]);
});

test("a stray date adds one period", async () => {
  const { groups } = await corpus.instanceCount({
    groupBy: [{ field: "due", period: "DAY", skipEmpty: true }],
  });
  expect(groups.map(({ group }) => group[0]!.value)).toEqual([...new Set(DAYS)]);
  const counts = async (field: string, where = {}) =>
    (await corpus.fieldPeriods(field, where)).map(({ count }) => count);
  expect(await counts("due")).toEqual([2, 2, 2, 2, 3]);
  expect(await counts("due", { metadata: [{ field: "party", values: ["R"] }] })).toEqual([1, 1, 1, 1, 2]);
  expect([await counts("year"), await counts("party")]).toEqual([[2, 4], []]);
});

test("a document's sentences can start anywhere, and a word's senses are a table", async () => {
  expect(nodesOf(await corpus.sentences({ documentId: "c", from: 1 })).map(({ index }) => index)).toEqual([
    1, 2,
  ]);
  const pieces = await collect(writeAnswer(await answerTo(corpus, "senses", { words: "sold" }, {}), "csv"));
  expect(pieces.join("").trim().split(/\r?\n/)).toEqual([
    "sense,sense_count,role,filler,count",
    ...["sell.01,1,ARG0,Elm,1", "sell.01,1,ARG1,Holly,1"],
    ...["Commerce_sell,1,Goods,Holly,1", "Commerce_sell,1,Seller,Elm,1"],
  ]);
});

test("a corpus says whether it has predicates", async () => {
  const old = await Store.open(FORMAT_1_STORE);
  expect([await corpus.hasPredicates(), await (await old.corpus("reports")).hasPredicates()]).toEqual([
    true,
    false,
  ]);
  old.close();
});
