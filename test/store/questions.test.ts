import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import type { AskOptions } from "../../src/store/corpus.js";
import type { QuestionInput } from "../../src/store/query/arguments.js";
import { sql } from "../../src/store/sql.js";
import { Store } from "../../src/store/store.js";
import { scratchFolder } from "../support/cli.js";
import { FORMAT_1_STORE, nodesOf, tablesOf } from "../support/store.js";

type Where = QuestionInput<"instances">["where"];

const scratch = scratchFolder();
const store = await Store.open(FORMAT_1_STORE);
const corpus = await store.corpus("reports");
afterAll(() => store.close());

const WORDS = (await tablesOf(FORMAT_1_STORE, "reports")).tokens.filter(
  ({ tag }) => tag !== "PUNCT" && tag !== "SYM",
).length;

/** Each match as its document's id and its target. */
async function found(where: Where): Promise<string[]> {
  return nodesOf(await corpus.instances({ where })).map(
    (each) => `${each.document.documentId} ${each.target[0]!.text}`,
  );
}

test("a store of format 1 gives an instance with its sentence, document and both kinds of offsets", async () => {
  expect(corpus).toMatchObject({
    documentCount: 4,
    sentenceCount: 7,
    model: expect.stringMatching(/^default@/),
  });
  const question = { where: { frames: ["Commerce_buy"] }, first: 1 };
  expect(nodesOf(await corpus.instances(question))).toMatchObject([
    {
      lexicalUnit: "buy.v",
      target: [{ start: 7, end: 13, text: "bought" }],
      arguments: [
        { role: "Buyer" },
        { role: "Goods", spans: [{ start: 14, text: "a red bike" }], head: { lemma: "bike" } },
      ],
      sentence: { index: 0, start: 0, text: "🎉 Mia bought a red bike." },
      document: { documentId: "a", metadata: expect.arrayContaining([{ field: "pages", value: 2 }]) },
    },
  ]);
  const [instance] = nodesOf(await corpus.instances(question, { offsets: "codepoints" }));
  expect(instance!.target).toEqual([{ start: 6, end: 12, text: "bought" }]);
});

const attack = (rest: Where): Where => ({ frames: ["Attack"], ...rest });
const role = (name: string, condition: object): Where => attack({ roles: [{ roles: [name], ...condition }] });
const bought = (condition: object): Where => ({
  frames: ["Commerce_buy"],
  metadata: [condition as { field: string }],
});

test.each<[Where, string[]]>([
  [{ lexicalUnits: ["kill.v"] }, ["b killed"]],
  [{ lexicalUnits: ["Killed"] }, ["b killed"]],
  [role("Victim", { headLemmas: ["villages"] }), ["b attacked", "c attacked"]],
  [{ negated: true }, ["a sell"]],
  [{ modals: ["Will"] }, ["c attack"]],
  [attack({ hasModal: false, voice: "active" }), ["b attacked", "b attacked"]],
  [{ voice: "passive" }, ["c attacked"]],
  [attack({ minConfidence: 0.92, documentIds: ["c"] }), ["c attacked"]],
  [attack({ withFrames: ["Killing", "Attack"] }), ["b attacked"]],
  [role("Assailant", { unsaid: true }), ["c attacked"]],
  [{ roles: [{ roles: ["Seller"], unsaid: true }] }, ["a bought"]],
  [role("Victim", { headLemmas: ["Village"] }), ["b attacked", "c attacked"]],
  [role("Victim", { texts: ["THE  camp"] }), ["b attacked"]],
  [role("Assailant", { contains: "soviet" }), ["c attack"]],
  [role("Assailant", { contains: "%' OR true --" }), []],
  [role("Assailant", { fillers: ["Soviet Union"] }), ["c attack"]],
  [
    attack({ roles: [{ roles: ["Assailant"] }, { roles: ["Victim"], headLemmas: ["village"] }] }),
    ["b attacked"],
  ],
  [{ frames: ["Getting"] }, []],
  [
    { frames: ["Getting"], includeDescendants: true, roles: [{ roles: ["Recipient"], texts: ["tom"] }] },
    ["d bought"],
  ],
  [attack({ metadata: [{ field: "PAGES", min: "9" }] }), ["b attacked", "b attacked"]],
  [attack({ metadata: [{ field: "day", min: "2024-02", max: "2024-Q1" }] }), ["c attacked", "c attack"]],
  [bought({ field: "day", values: [2023] }), ["a bought"]],
  [bought({ field: "tags", values: ["sport"] }), ["a bought"]],
  [bought({ field: "checked", values: [true] }), ["d bought"]],
  [bought({ field: "author", missing: true }), ["d bought"]],
  [{ frames: [] }, []],
  [{ frames: [], roles: [{ roles: ["Victim"] }] }, []],
  [{ documentIds: [] }, []],
  [{ lexicalUnits: [] }, []],
  [{ modals: [] }, []],
  [{ withFrames: [] }, []],
  [role("Victim", { headLemmas: [] }), []],
  [role("Victim", { fillers: [] }), []],
  [bought({ field: "day", values: [] }), []],
  [bought({ field: "tags", values: [] }), []],
  [{ negated: true, roles: [], metadata: [] }, ["a sell"]],
])("the filter %j", async (where, expected) => {
  expect(await found(where)).toEqual(expected);
  expect((await corpus.instanceCount({ where })).count).toBe(expected.length);
  expect((await corpus.instances({ where, first: 0 })).totalCount).toBe(expected.length);
});

test.each<[Where, RegExp]>([
  [{ frames: ["attack"] }, /Did you mean "Attack"/],
  [role("Killer", {}), /Attack has .*Assailant/],
  [role("Killing.Killer", {}), /has the role "Killing.Killer"/],
  [{ lexicalUnits: ["the"] }, /"the" occurs in the corpus, but as no lexical unit/],
  [{ happened: true }, /release 1.0 parsed it. Run "framespan store reparse --corpus reports"/],
  [{ lemmas: ["buy"] }, /store reparse/],
  [role("Victim", { names: ["camp"] }), /store reparse/],
  [bought({ field: "year" }), /no metadata field "year". It has "author"/],
  [bought({ field: "author", min: "A" }), /has no range/],
  [bought({ field: "day", max: "3/4/2024" }), /holds dates/],
])("the filter %j is refused with its cause", async (where, message) => {
  await expect(found(where)).rejects.toThrow(message);
});

test("cursors walk every instance once, and a sample is a seeded part of them", async () => {
  const all = nodesOf(await corpus.instances());
  const first = await corpus.instances({ first: 7 });
  const rest = await corpus.instances({ first: all.length - 7, after: first.edges.at(-1)!.cursor });
  expect([first.hasNextPage, rest.hasNextPage]).toEqual([true, false]);
  expect([...nodesOf(first), ...nodesOf(rest)]).toEqual(all);
  await expect(corpus.instances({ after: "x" })).rejects.toThrow("to be a cursor");

  const sample = await corpus.sample({ first: 5, seed: 3 });
  expect(all).toEqual(expect.arrayContaining(sample));
  expect(await corpus.sample({ first: 2, seed: 3 })).toEqual(sample.slice(0, 2));
  expect(await corpus.sample({ first: 5, seed: 4 })).not.toEqual(sample);
});

test("frames are counted with their documents and rates, a page at a time", async () => {
  const page = await corpus.frameCounts({ first: 1 });
  expect(nodesOf(page)).toMatchObject([
    { frame: "Attack", count: 4, documentCount: 2, perThousandSentences: 4000 / 7, groups: [] },
  ]);
  expect(page.edges[0]!.node).toMatchObject({ perMillionWords: 4e6 / WORDS, largestDocumentShare: 0.5 });
  const next = await corpus.frameCounts({ first: 1, after: page.edges[0]!.cursor });
  expect(next).toMatchObject({
    totalCount: 10,
    hasNextPage: true,
    edges: [{ node: { frame: "Vehicle", count: 3 } }],
  });
  expect(await corpus.frameCounts({ first: 0 })).toMatchObject({ totalCount: 10, edges: [] });
});

test("fillers are counted by head lemma, text or alias", async () => {
  const count = async (rest: object) => {
    const question = {
      where: { frames: ["Attack", "Killing"] },
      roles: ["Assailant", "Killing.Killer"],
      ...rest,
    };
    return nodesOf(await corpus.fillerCounts(question)).map(({ filler, count }) => `${filler} ${count}`);
  };
  expect(await count({})).toEqual(["soldier 2", "rebel 1", "union 1"]);
  expect(await count({ roles: ["Attack.Victim", "Killer"] })).toEqual([
    "village 2",
    "bridge 1",
    "camp 1",
    "soldier 1",
  ]);
  expect(await count({ where: { frames: [] } })).toEqual([]);
  expect(await count({ by: "TEXT" })).toEqual(["soldiers 2", "the rebels 1", "the soviet union 1"]);
  const aliases = [
    { name: "State", fillers: ["soldier", "Soviet Union"] },
    { name: "Other", fillers: ["union", "Rebel", "the"] },
  ];
  expect(await count({ aliases })).toEqual(["State 3", "rebel 1"]);
  expect(await count({ aliases, by: "ALIAS" })).toEqual(["State 3"]);
  expect(await count({ where: attack({ minArgumentConfidence: 0.95 }), roles: ["Assailant"] })).toEqual([
    "rebel 1",
    "union 1",
  ]);
});

test("role pairs say who does what to whom", async () => {
  const question = {
    where: { frames: ["Attack", "Killing"], documentIds: ["b"] },
    roles: ["Assailant", "Killer"],
    otherRoles: ["Victim"],
    byFrame: true,
  };
  expect(
    nodesOf(await corpus.rolePairCounts(question)).map(
      (each) => `${each.filler} ${each.frame} ${each.otherFiller}`,
    ),
  ).toEqual(["rebel Attack village", "soldier Attack camp", "soldier Killing rebel"]);
});

test("frames that occur together are the same with no filter and with one that keeps all", async () => {
  const groupBy = [{ field: "author" }];
  const all = await corpus.framePairCounts({ groupBy });
  expect(all.edges[0]!.node).toMatchObject({
    frame: "Attack",
    otherFrame: "Political_locales",
    count: 2,
    documentCount: 2,
  });
  for (const minConfidence of [0, 0.9]) {
    const listed = await corpus.framePairCounts({ where: { minConfidence }, groupBy });
    const frames = corpus.lexicon.inventory.frames.map(({ name }) => name);
    const joined = await corpus.framePairCounts({ where: { minConfidence, frames }, groupBy });
    expect(nodesOf(listed)).toEqual(nodesOf(joined).filter(({ frame, otherFrame }) => frame < otherFrame));
    expect(listed.totalCount < all.totalCount).toBe(minConfidence > 0);
  }
  const { edges } = await corpus.framePairCounts({ where: { frames: ["Vehicle"] }, first: 1 });
  expect(edges[0]!.node).toMatchObject({ frame: "Vehicle", otherFrame: "Commerce_buy", count: 2 });
});

test("a question that needs more than release 1.0 stored is refused, and never answered with a zero", async () => {
  for (const ask of [
    () => corpus.events({ like: ["{buyer: Mia} bought it."] }),
    () => corpus.predicates(),
    () => corpus.search({ words: "bike" }),
    () => corpus.names(),
    () => corpus.profile({ name: "Mia" }),
    () => corpus.fillerCounts({ roles: ["Buyer"], by: "NAME" }),
  ])
    await expect(ask()).rejects.toMatchObject({
      code: "REPARSE_NEEDED",
      message: expect.stringContaining("store reparse"),
    });
  const keyness = await corpus.keyness({ of: "FRAME", field: "author", a: ["Omar"] });
  expect(nodesOf(keyness).find(({ item }) => item === "Attack")).toMatchObject({
    a: { count: 4 },
    b: { count: 0 },
  });
});

test("groups include empty periods and documents with no value", async () => {
  const grouped = async (groupBy: QuestionInput<"instanceCount">["groupBy"], where = attack({})) =>
    (await corpus.instanceCount({ where, groupBy })).groups.map(
      ({ group, count, documentCount, perThousandSentences }) => [
        ...group.map(({ value }) => value),
        ...[count, documentCount, perThousandSentences],
      ],
    );
  expect(await grouped([{ field: "day", period: "MONTH" }])).toEqual([
    ["2023-11", 0, 0, 0],
    ["2023-12", 0, 0, null],
    ["2024-01", 2, 1, 1000],
    ["2024-02", 0, 0, null],
    ["2024-03", 2, 1, 1000],
    [null, 0, 0, 0],
  ]);
  const dated = attack({ metadata: [{ field: "day", missing: false }] });
  expect(await grouped([{ field: "author" }, { field: "day", period: "QUARTER" }], dated)).toEqual([
    ["Omar", "2023-Q4", 0, 0, null],
    ["Omar", "2024-Q1", 4, 2, 1000],
    ["Zoë", "2023-Q4", 0, 0, 0],
    ["Zoë", "2024-Q1", 0, 0, null],
  ]);
  expect((await grouped([{ field: "pages" }])).map(([pages]) => pages)).toEqual([2, 3, 10, null]);
  await expect(grouped([{ field: "pages", period: "YEAR" }])).rejects.toThrow("--date-field");
});

test("a store that is absent, newer or damaged says so, wherever it lies", async () => {
  await expect(Store.open(scratch)).rejects.toMatchObject({ code: "STORE_MISSING" });
  await expect(store.corpus("../store/reports")).rejects.toMatchObject({ code: "UNKNOWN_CORPUS" });
  const path = join(scratch, "it's [a] frame=x");
  cpSync(FORMAT_1_STORE, path, { recursive: true });
  const copy = await Store.open(path);
  expect(await (await copy.corpus("reports")).frameCounts()).toEqual(await corpus.frameCounts());
  const folder = join(path, "reports", "arguments");
  rmSync(join(folder, readdirSync(folder)[0]!));
  await expect((await copy.corpus("reports")).instances()).rejects.toMatchObject({ code: "STORE_DAMAGED" });
  copy.close();
  writeFileSync(join(path, "framespan-store.json"), '{"format": "framespan-store", "formatVersion": 1000}');
  await expect(Store.open(path)).rejects.toThrow("Upgrade framespan");
});

test("metadata is read only if it is needed, and only up to a limit", async () => {
  const valuesIn = async (options: AskOptions) =>
    nodesOf(await corpus.documents({}, options)).flatMap(({ metadata }) => metadata).length;
  const all = await valuesIn({});
  expect([
    await valuesIn({ metadata: { maxValues: all } }),
    await valuesIn({ metadata: { isRead: false } }),
  ]).toEqual([all, 0]);
  await expect(valuesIn({ metadata: { maxValues: all - 1 } })).rejects.toMatchObject({
    code: "QUERY_TOO_COMPLEX",
  });
});

test("a shard that trips an internal error of DuckDB is named as damage, and stops no other corpus", async () => {
  const path = join(scratch, "flipped");
  cpSync(FORMAT_1_STORE, path, { recursive: true });
  cpSync(join(path, "reports"), join(path, "other"), { recursive: true });
  const folder = join(path, "reports", "sentences");
  const file = join(folder, readdirSync(folder)[0]!);
  // With this bit flipped, DuckDB fails one of its own assertions as it reads the file.
  writeFileSync(
    file,
    readFileSync(file).map((byte, index) => (index === 1853 ? byte ^ 1 : byte)),
  );
  const copy = await Store.open(path);
  onTestFinished(() => copy.close());
  const sentences = (await copy.corpus("reports")).read(({ snapshot, all }) =>
    all(sql`FROM ${snapshot.table("sentences")}`),
  );
  await expect(sentences).rejects.toMatchObject({ code: "STORE_DAMAGED" });
  expect(await (await copy.corpus("other")).instances()).toEqual(await corpus.instances());
});
