import { readdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { progressLine } from "../../src/cli/progress.js";
import { fileSource } from "../../src/files/read-text.js";
import { Parser } from "../../src/host/parser.js";
import { readRecords } from "../../src/input/read-records.js";
import { deleteCorpus } from "../../src/store/delete-corpus.js";
import { deleteDocuments } from "../../src/store/delete-documents.js";
import { indexFiles } from "../../src/store/indexing/index-files.js";
import { compactCorpus } from "../../src/store/maintain.js";
import { Store } from "../../src/store/store.js";
import { collect, scratchFolder } from "../support/cli.js";
import { idsIn, indexerOf, project, purchases, tablesOf, writeFiles } from "../support/store.js";

const scratch = scratchFolder();
const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

const index = indexerOf(parser);

test("a folder is indexed with what the parser finds, and all that is left out is told", async () => {
  const text = "🎉 Mia bought a bike. Tom \ud83d left.";
  const { input, store } = project(scratch, {
    "1990-Mia.jsonl": [
      { id: "a", text },
      { id: "a", text: "Other." },
      { id: "a", text },
      { text: 5 },
      { text: "Hi", targets: [{ spans: [{ start: 0, end: 2 }], frame: "Nope" }] },
    ]
      .map((record) => JSON.stringify(record))
      .join("\n"),
    "old/1991-Tom.txt": "Prices rose.",
    "1992-Zoe.txt": Buffer.from([0x5a, 0x6f, 0xeb]),
    ".1990-Mia.txt": "Hidden.",
    "photo.png": "",
  });
  const result = await index(input, store, { pathFields: /(?<year>\d{4})-(?<who>\w+)/ });
  expect(result).toMatchObject({ added: 2, failed: 4 });
  expect(result.failures).toEqual([
    expect.stringMatching(/^Line 4 of .*text: expected string/),
    expect.stringMatching(/1992-Zoe.txt is not utf-8 text.*--encoding/),
    expect.stringMatching(/^Line 2 of .* since Line 1 of .* has the id "a" too/),
    expect.stringMatching(/^Line 5 of .*"Nope"/),
  ]);
  expect(result.notes).toEqual([
    expect.stringMatching(/passed over \(2\).*photo.png/),
    expect.stringMatching(/^Line 3 .* repeats Line 1/),
  ]);
  const { documents, tokens, instances } = await tablesOf(store);
  expect(documents).toMatchObject([
    { document_id: "a", metadata: '{"year":1990,"who":"Mia"}', model: parser.model },
    { document_id: "old/1991-Tom.txt", source: "../in/old/1991-Tom.txt", sentence_count: 1 },
  ]);
  const { sentences } = await parser.parse(text);
  expect(instances.filter((row) => row.document_id === "a").map((row) => row.frame)).toEqual(
    sentences.flatMap((each) => each.frames.map(({ frame }) => frame)),
  );
  const stored = documents[0]!.text as string;
  for (const row of tokens.filter((each) => each.document_id === "a") as Record<string, number>[]) {
    expect(stored.slice(row.start_utf16, row.end_utf16)).toBe(row.text);
    expect([...stored].slice(row.start_codepoint, row.end_codepoint).join("")).toBe(row.text);
  }
});

test("a rerun parses only new text, and ends as a first run would", async () => {
  const { folder, input, store } = project(scratch, {
    "rows.csv": "text,who\nMia left.,a\nTom ran.,b\nTom ran.,b\nWe won.,c\n",
    "a.txt": "Prices rose.",
    "b.txt": "Prices fell.",
  });
  expect(await index(input, store, { limit: 3 })).toMatchObject({ added: 3 });
  expect(await index(input, store)).toMatchObject({ added: 3, unchanged: 3 });
  const shards = readdirSync(join(store, "c", "tokens"));
  writeFiles(input, { "rows.csv": "text,who\nWe won.,c\nTom ran.,b\nMia left.,a\nTom ran.,b\n" });
  expect(await index(input, store)).toMatchObject({ unchanged: 6, sentences: 0, removed: 0 });
  expect(readdirSync(join(store, "c", "tokens"))).toEqual(shards);

  writeFiles(input, {
    "rows.csv": "text,who\nWe lost.,c\nTom ran.,b\nMia left.,z\n",
    "b.txt": "Prices held.",
  });
  renameSync(join(input, "a.txt"), join(input, "moved.txt"));
  expect(await index(input, store, { prune: true })).toMatchObject({
    added: 3,
    replaced: 1,
    unchanged: 1,
    removed: 4,
    sentences: 2,
  });
  await index(input, join(folder, "fresh"));
  expect(await tablesOf(store)).toEqual(await tablesOf(join(folder, "fresh")));
});

test("what has gone from the files stays until it is pruned, and what cannot be read stays even then", async () => {
  const { input, store } = project(scratch, {
    "a.csv": "id,text\n01,Go.\n02,Run.\n",
    "b.txt": "Sit.",
    "c.txt": "Eat.",
  });
  await index(input, store);
  writeFiles(input, { "a.csv": "id,text,n\n01,Go.,5\n", "c.txt": Buffer.from([0xeb]) });
  rmSync(join(input, "b.txt"));
  expect(await index(input, store)).toMatchObject({
    ...{ replaced: 1, removed: 0, sentences: 0 },
    notes: [expect.stringMatching(/documents: 2.*--prune/), expect.stringMatching(/"c.txt".*have errors/)],
  });
  expect(await index(input, store, { prune: true })).toMatchObject({ removed: 2 });
  expect(await idsIn(store)).toEqual(["01", "c.txt"]);
});

test("flags for tables spare a folder's prose, and UTF-8 under another encoding is noticed", async () => {
  const { input, store } = project(scratch, { "a.csv": "key,body\n1,Go.\n", "b.txt": "Zoë left." });
  expect(
    await index(input, store, { textField: "body", idField: "key", encoding: "windows-1252" }),
  ).toMatchObject({
    added: 2,
    notes: [expect.stringMatching(/b.txt looks like UTF-8/)],
  });
});

test("dates are stored in ISO 8601, from JSON and from paths", async () => {
  const { input, store } = project(scratch, {
    "a.jsonl":
      '{"id": "a", "text": "Go.", "day": "2024-3-5"}\n{"id": "b", "text": "Go.", "day": "2024-4-5 9:30"}',
    "paths/20240506.txt": "Go.",
    "paths/07-06-2024.txt": "Go.",
    "paths/99.txt": "Go.",
  });
  await index(join(input, "a.jsonl"), store);
  const options = { pathFields: /(?<day>[\d-]+)\.txt/, dateFields: ["day"] };
  expect((await index(join(input, "paths"), store, options)).failures).toEqual([
    expect.stringMatching(/07-06-2024.txt: .*--date-order dmy/),
    expect.stringMatching(/99.txt: "99" in "day" is not a date/),
  ]);
  await index(join(input, "paths"), store, { ...options, dateOrder: "dmy" });
  const reader = await Store.open(store);
  const corpus = await reader.corpus("c");
  const { groups } = await corpus.instanceCount({ groupBy: [{ field: "day", period: "MONTH" }] });
  expect(groups.map(({ group }) => group[0]!.value)).toEqual(["2024-03", "2024-04", "2024-05", "2024-06"]);
  const { edges } = await corpus.documents({ metadata: [{ field: "day", values: ["2024-04-05 9:30"] }] });
  expect(edges).toMatchObject([{ node: { metadata: [{ value: "2024-04-05T09:30:00" }] } }]);
  reader.close();
});

test("a file that is passed over is not pruned", async () => {
  const { input, store } = project(scratch, { "a.log": "Go.", "b.txt": "Sit.", ".old/c.txt": "Eat." });
  await index(input, store, { format: "text" });
  await index(join(input, ".old"), store);
  writeFiles(input, { "metadata.json": '{\n  "year": 2024\n}' });
  expect(await index(input, store, { prune: true })).toMatchObject({
    ...{ removed: 0, failed: 0 },
    notes: [expect.stringMatching(/\.ndjson.*passed over \(3\).*metadata.json/)],
  });
  rmSync(join(input, "a.log"));
  await index(input, store, { prune: true });
  expect(await idsIn(store)).toEqual(["b.txt", "c.txt"]);
});

test("a row with no id gets the id that parse gives it, whatever the other rows hold", async () => {
  const { input, store } = project(scratch, { "a.csv": "text,n\nGo.,1.50\n" });
  await index(input, store);
  const [id] = await idsIn(store);
  writeFiles(input, { "a.csv": "text,n\nGo.,1.50\nSit.,x\n" });
  expect(await index(input, store)).toMatchObject({ added: 1, replaced: 1, removed: 0 });
  const [first] = await collect(readRecords(fileSource(join(input, "a.csv")), { plainFormat: "text" }));
  expect(first).toMatchObject({ id });
});

test("equal rows of several files are each a document, which goes with its own row", async () => {
  const { input, store } = project(scratch, { "a.csv": "text\nGo.\n", "b.csv": "text\nGo.\nGo.\n" });
  const copies = async () =>
    (await tablesOf(store)).documents
      .filter(({ text }) => text === "Go.")
      .map((row) => `${basename(String(row.source))}${String(row.document_id).slice(16)}`);
  await index(join(input, "b.csv"), store);
  await index(join(input, "a.csv"), store);
  expect(await index(input, store)).toMatchObject({ added: 0, unchanged: 3 });
  expect(await copies()).toEqual(["b.csv", "b.csv-2", "a.csv-3"]);

  writeFiles(input, { "b.csv": "text\nSit.\n" });
  await index(join(input, "b.csv"), store, { prune: true });
  expect(await copies()).toEqual(["a.csv-3"]);

  writeFiles(input, { "a.csv": "text\nSit.\n", "b.csv": "text\nGo.\n" });
  expect(await index(input, store, { prune: true })).toMatchObject({
    added: 1,
    unchanged: 1,
    removed: 1,
    sentences: 0,
  });
  renameSync(join(input, "b.csv"), join(input, "c.csv"));
  expect(await index(input, store)).toMatchObject({ added: 0, unchanged: 2 });
  expect(await copies()).toEqual(["c.csv"]);
});

test.each([{ textfield: "body" }, { limit: 0 }, { format: "txt" }, { pathFields: "(?<a>.)" }])(
  "the option %j is refused by its name",
  async (options) => {
    await expect(index(scratch, join(scratch, "none"), options as object)).rejects.toMatchObject({
      code: "INVALID_OPTION",
      message: expect.stringContaining(Object.keys(options)[0]!),
    });
  },
);

test("a format that gives its sentences keeps them", async () => {
  const { input, store } = project(scratch, { "a.txt": "Mia left . Tom ran .\n" });
  expect(await index(input, store, { format: "tokens" })).toMatchObject({ added: 1, sentences: 1 });
});

test("a file does not replace another of the same name, nor a model another's parses", async () => {
  const { input, store } = project(scratch, { "2020/a.txt": "Go.", "2021/a.txt": "Run." });
  await index(join(input, "2020"), store);
  expect(await index(join(input, "2021"), store)).toMatchObject({
    replaced: 0,
    failures: [expect.stringContaining("--id-prefix")],
  });
  await index(join(input, "2021"), store, { idPrefix: "2021/" });
  expect(await idsIn(store)).toEqual(["2021/a.txt", "a.txt"]);
  const other = Object.create(parser, { model: { value: "other@1" } });
  await expect(indexFiles(other, [input], { store, corpus: "c" })).rejects.toMatchObject({
    code: "MODEL_MISMATCH",
  });
  await expect(index(input, input)).rejects.toThrow("is not a store");
  await expect(index(input, store, { corpus: "../c" })).rejects.toThrow("cannot name a corpus");
});

test("two indexers at once, compaction and deletion leave every document once, for open readers too", async () => {
  const { folder, input, store } = project(scratch, { "a.jsonl": purchases(4) });
  await Promise.all([
    index(input, store, { shardSeconds: 0 }),
    index(input, store, { shardSeconds: 0 }),
    index(input, join(folder, "one")),
  ]);
  const expected = await tablesOf(join(folder, "one"));
  expect(await tablesOf(store)).toEqual(expected);

  const reader = await Store.open(store);
  const early = await reader.corpus("c");
  const { edges } = await early.instances({ where: { frames: ["Commerce_buy"] }, first: 2 });
  expect(await compactCorpus(store, "c")).toEqual({ before: 4, after: 1 });
  expect(await tablesOf(store)).toEqual(expected);
  await expect(deleteDocuments(store, "c", ["1", "9"])).rejects.toThrow("Nothing was deleted");
  await deleteDocuments(store, "c", ["1"]);
  expect((await tablesOf(store)).arguments).toEqual(
    expected.arguments.filter((row) => row.document_id !== "1"),
  );
  const rest = await early.instances({ where: { frames: ["Commerce_buy"] }, after: edges[1]!.cursor });
  expect(rest.edges.map(({ node }) => node.document.documentId)).toEqual(["2", "3"]);

  await deleteDocuments(store, "c", ["0", "2", "3"]);
  expect(await (await reader.corpus("c")).frameCounts()).toMatchObject({ totalCount: 0 });
  await deleteCorpus(store, "c");
  expect(await reader.corpora()).toEqual([]);
  reader.close();
});

test("progress has a bar, a rate and the time left", () => {
  expect(progressLine({ characters: 25, totalCharacters: 100, sentences: 6000 }, 60)).toBe(
    "[######------------------] 25% 6,000 sentences, 100/s, 3 min left",
  );
});

test("a table that would be counted twice is refused if it lost its ids, and noted if it has a new name", async () => {
  const table = "number,text\n1,Mia left.\n2,Tom left.\n";
  const { input, store } = project(scratch, { "a.csv": table, "b.csv": table });
  const [first, second] = [join(input, "a.csv"), join(input, "b.csv")];
  await index(first, store, { idField: "number" });
  await expect(index(first, store)).rejects.toThrow(/counted twice. Give the same --id-field/);
  expect(await idsIn(store)).toEqual(["1", "2"]);
  expect(await index(first, store, { prune: true })).toMatchObject({ added: 2, removed: 2, notes: [] });
  expect((await index(second, store)).notes).toEqual([
    expect.stringMatching(/b\.csv are in the corpus already.*such records: 2/),
  ]);
  expect((await index(second, store)).notes).toEqual([]);
});

test("an alias may leave out the stop of an abbreviation", async () => {
  const { input, store } = project(scratch, { "a.txt": "The box was damaged by Acme Corp. last week." });
  await index(input, store);
  const opened = await Store.open(store);
  const aliases = [{ name: "Acme", fillers: ["Acme Corp"] }];
  const { edges } = await (await opened.corpus("c")).fillerCounts({ roles: ["Damaging.Agent"], aliases });
  opened.close();
  expect(edges.map(({ node }) => node.filler)).toEqual(["Acme"]);
});
