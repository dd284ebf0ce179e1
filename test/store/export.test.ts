import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/host/parser.js";
import type { AskOptions } from "../../src/store/corpus.js";
import { answerTo } from "../../src/store/export/answer.js";
import { metadataColumns } from "../../src/store/export/columns.js";
import { writeAnswer } from "../../src/store/export/write-answer.js";
import { indexFiles } from "../../src/store/indexing/index-files.js";
import type { Question } from "../../src/store/query/arguments.js";
import { Store } from "../../src/store/store.js";
import { collect, jsonLines, scratchFolder } from "../support/cli.js";
import { project, tablesOf } from "../support/store.js";

const gaveUp = {
  spans: [
    { start: 9, end: 13 },
    { start: 17, end: 19 },
  ],
  frame: "Activity_stop",
};
const records = [
  { id: "a", text: "🎉🎉 Mia gave it up.", targets: [gaveUp], frame: "x", tags: ["one"] },
  { id: "b", text: "Tom bought a bike.", tags: ["one", "two"] },
];
const parser = await Parser.load({ workers: 1 });

/** One sentence with 105 frames, and so 5,460 pairs of them. Three documents have most of them, for 312 instances. */
const targets = parser.lexicon.inventory.frames
  .slice(0, 105)
  .map(({ name }, index) => ({ spans: [{ start: 3 * index, end: 3 * index + 2 }], frame: name }));
const crowded = ["x", "y", "z"].map((id, index) => ({
  id,
  text: "go ".repeat(targets.length),
  targets: targets.slice(index),
  side: index % 2,
}));
const files = project(scratchFolder(), {
  "crowded.jsonl": crowded.map((record) => JSON.stringify(record)).join("\n"),
  "a.jsonl": records.map((record) => JSON.stringify(record)).join("\n"),
});
await indexFiles(parser, [join(files.input, "a.jsonl")], { store: files.store, corpus: "c" });
await indexFiles(parser, [join(files.input, "crowded.jsonl")], { store: files.store, corpus: "crowded" });
await parser.close();
const store = await Store.open(files.store);
const corpus = await store.corpus("c");
afterAll(() => store.close());

async function rows(format: "csv" | "jsonl", question: Question, given = {}, options: AskOptions = {}) {
  const text = String(
    Buffer.concat(await collect(writeAnswer(await answerTo(corpus, question, given, options), format))),
  );
  return format === "csv" ? parse(text, { columns: true, bom: true, cast: true }) : jsonLines(text);
}

test.each(["csv", "jsonl"] as const)(
  "instances in %s have the numbers of the store's table",
  async (format) => {
    const { instances } = await tablesOf(files.store);
    expect(await rows(format, "instances")).toMatchObject(
      instances.map(({ instance, frame }) => ({ instance, frame })),
    );
  },
);

test.each(["utf16", "codepoints"] as const)(
  "a target's gap is marked with offsets in %s",
  async (offsets) => {
    expect(await rows("csv", "instances", { first: 1 }, { offsets })).toMatchObject([
      { target: "gave … up" },
    ]);
  },
);

test("a field keeps its name beside a column of that name, whatever the filter", async () => {
  const where = { frames: ["Activity_stop"] };
  const expected = { frame: "Activity_stop", "metadata.frame": "x" };
  expect((await rows("csv", "instances"))[0]).toMatchObject(expected);
  expect((await rows("csv", "instances", { where }))[0]).toMatchObject(expected);
  expect((await rows("csv", "frameCounts", { where, groupBy: [{ field: "frame" }] }))[0]).toMatchObject(
    expected,
  );
});

test("a list of one item stays a list", async () => {
  const metadata = { frame: "x", tags: ["one"] };
  for (const question of ["documents", "instances"] as const)
    expect(await rows("jsonl", question, { first: 1 })).toMatchObject([{ metadata }]);
});

async function piecesOf(question: Question, given: object) {
  const answer = await answerTo(await store.corpus("crowded"), question, given, {});
  const pieces = (await collect(writeAnswer(answer, "jsonl"))).filter((piece) => piece.length > 0);
  return { count: pieces.length, rows: jsonLines(String(Buffer.concat(pieces))) };
}

test("an export of several pages has every instance once, in the order of one page", async () => {
  const whole = await store.corpus("crowded");
  const expected = {
    instances: (await whole.instances()).edges.map(({ node }) => node),
    sample: await whole.sample({ first: 300, seed: 7 }),
  };
  expect([expected.instances.length, expected.sample.length]).toEqual([312, 300]);
  for (const [question, given] of [
    ["instances", {}],
    ["sample", { first: 300, seed: 7 }],
  ] as const) {
    const { count, rows } = await piecesOf(question, given);
    expect(count).toBeGreaterThan(1);
    expect(rows.map((row) => [row.documentId, row.instance])).toEqual(
      expected[question].map((each) => [each.document.documentId, each.index]),
    );
  }
});

test("thousands of counts have the figures that they have in short pages", async () => {
  const whole = await store.corpus("crowded");
  const groupBy = [{ field: "side" }];
  const head = await whole.framePairCounts({ groupBy, first: 100 });
  const middle = await whole.framePairCounts({ groupBy, first: 4000, after: head.edges.at(-1)!.cursor });
  const tail = await whole.framePairCounts({ groupBy, after: middle.edges.at(-1)!.cursor });
  const rest = await whole.framePairCounts({ groupBy, after: head.edges.at(-1)!.cursor });
  expect(rest.edges).toHaveLength(5360);
  expect(rest.edges).toEqual([...middle.edges, ...tail.edges]);
  const { rows } = await piecesOf("framePairCounts", { groupBy });
  expect(rows.map((row) => [row.frame, row.otherFrame, row.count])).toEqual(
    [...head.edges, ...rest.edges].flatMap(({ node }) =>
      node.groups.map(({ count }) => [node.frame, node.otherFrame, count]),
    ),
  );
});

test("a row of many columns reads each metadata value once", () => {
  const names = Array.from({ length: 500 }, (_, index) => `field ${index}`);
  let reads = 0;
  const metadata = names.map((name, value) => ({
    value,
    get field() {
      reads++;
      return name;
    },
  }));
  const fields = names.map((name) => ({ name, type: "number" as const, isList: false }));
  const document = { documentId: "a", sentenceCount: 1, metadata };
  const cells = metadataColumns(fields, () => document).map(([, cell]) => cell(document));
  expect([cells, reads]).toEqual([[...names.keys()], names.length]);
});
