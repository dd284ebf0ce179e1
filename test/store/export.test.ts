import { parse } from "csv-parse/sync";
import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/host/parser.js";
import type { AskOptions } from "../../src/store/corpus.js";
import { answerTo } from "../../src/store/export/answer.js";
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
const files = project(scratchFolder(), {
  "a.jsonl": records.map((record) => JSON.stringify(record)).join("\n"),
});
const parser = await Parser.load({ workers: 1 });
await indexFiles(parser, [files.input], { store: files.store, corpus: "c" }).finally(() => parser.close());
const store = await Store.open(files.store);
const corpus = await store.corpus("c");
afterAll(() => store.close());

async function rows(format: "csv" | "jsonl", question: Question, given = {}, options: AskOptions = {}) {
  const text = (await collect(writeAnswer(await answerTo(corpus, question, given, options), format))).join(
    "",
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
