import { spawnSync } from "node:child_process";
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { afterAll, afterEach, expect, onTestFinished, test, vi } from "vitest";
import { STANDARD_INPUT } from "../../src/files/read-text.js";
import { Parser } from "../../src/host/parser.js";
import { deleteCorpus } from "../../src/store/delete-corpus.js";
import { joinMetadata, Store } from "../../src/store/index.js";
import { indexFiles } from "../../src/store/indexing/index-files.js";
import type { IndexOptions } from "../../src/store/indexing/options.js";
import { corpusNames } from "../../src/store/manifest.js";
import { framespan, MAIN, scratchFolder } from "../support/cli.js";
import { copyOf, filesIn, idsIn, indexerOf, project, tablesOf, writeFiles } from "../support/store.js";

const scratch = scratchFolder();
const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());
afterEach(() => vi.restoreAllMocks());
const index = indexerOf(parser);

const columnOf = async (store: string, column: string) =>
  (await tablesOf(store)).documents.map((row) => row[column]).sort();

/** Expects a run to stop with nothing changed, and to name the two ways on. */
async function expectStop(cause: RegExp, path: string, store: string, options: Partial<IndexOptions> = {}) {
  const before = filesIn(store);
  const { code, message } = await index(path, store, options).catch((error) => error);
  expect([code, message]).toEqual(["INVALID_OPTION", expect.stringMatching(cause)]);
  expect(message).toMatch(/--prune.*--keep/);
  expect(filesIn(store)).toEqual(before);
}

test("next month's rows in a file without ids stop the run, until it is told to keep or to prune", async () => {
  const { input, store } = project(scratch, { "export.csv": "text,month\nMia left.,1\nThanks.,1\n" });
  await index(input, store);
  writeFiles(input, { "export.csv": "text,month\nTom ran.,2\nThanks.,2\n", "new.txt": "Go." });
  await expectStop(/export.csv are no longer in it \(such documents: 2\)/, input, store);
  await expect(index(input, store, { keep: true, prune: true })).rejects.toThrow("not both");
  expect(await index(input, store, { keep: true })).toMatchObject({ added: 3, removed: 0 });
  expect(await index(input, store, { keep: true })).toMatchObject({ added: 0, unchanged: 3 });
  expect(await columnOf(store, "text")).toEqual(["Go.", "Mia left.", "Thanks.", "Thanks.", "Tom ran."]);
  expect(await index(input, store, { prune: true })).toMatchObject({ removed: 2 });
  expect(await columnOf(store, "text")).toEqual(["Go.", "Thanks.", "Tom ran."]);
});

test("a table that numbers its rows does not replace another's, though a newer export does", async () => {
  const { input, store } = project(scratch, {
    "jan.csv": "id,text\n1,Alder rose.\n2,Go.\n",
    "feb.csv": "id,text\n1,Birchway fell.\n2,Sit.\n3,Run.\n",
    "jan-corrected.csv": "id,text\n1,Alder rose.\n2,Go on.\n",
  });
  await index(join(input, "jan.csv"), store);
  for (const keep of [false, true])
    await expect(index(join(input, "feb.csv"), store, { keep })).rejects.toThrow(/jan.csv.*--id-prefix/);
  expect(await columnOf(store, "text")).toEqual(["Alder rose.", "Go."]);
  expect(await index(join(input, "jan-corrected.csv"), store)).toMatchObject({ replaced: 1 });
  expect(await index(join(input, "feb.csv"), store, { prune: true })).toMatchObject({ replaced: 2 });
});

test("a text file does not replace the document of another that is gone, unless it is told to", async () => {
  const { folder, input, store } = project(scratch, {
    "jan/a.txt": "Go.",
    "feb/a.txt": "Run.",
    "mar/a.txt": "Sit.",
  });
  await index(join(input, "jan"), store);
  rmSync(join(input, "jan"), { recursive: true });
  await expectStop(/would replace the document "a.txt", which came from .*jan/, join(input, "feb"), store);

  const mirror = copyOf(folder, scratch);
  await index(join(mirror, "in/feb"), join(mirror, "store"), { prune: true });
  expect(await columnOf(join(mirror, "store"), "text")).toEqual(["Run."]);

  await index(join(input, "feb"), store, { keep: true });
  await index(join(input, "mar"), store, { keep: true });
  writeFiles(input, { "feb/a.txt": "Run far." });
  expect(await index(join(input, "feb"), store)).toMatchObject({ added: 0, replaced: 1, removed: 0 });
  expect((await tablesOf(store)).documents).toMatchObject([
    { document_id: "a.txt", text: "Go." },
    { document_id: "a.txt-2", text: "Run far." },
    { document_id: "a.txt-3", text: "Sit." },
  ]);
});

test("an edited file that is indexed from another folder replaces its own document", async () => {
  const { input, store } = project(scratch, { "sub/a.txt": "Go.", "b.txt": "Sit." });
  await index(input, store);
  writeFiles(input, { "sub/a.txt": "Go on." });
  expect(await index(join(input, "sub/a.txt"), store)).toMatchObject({ added: 0, replaced: 1 });
  expect((await tablesOf(store)).documents).toMatchObject([
    { document_id: "b.txt", text: "Sit." },
    { document_id: "sub/a.txt", text: "Go on." },
  ]);
});

test("a folder and its subfolder may each have a file of one name, whichever is indexed first", async () => {
  const files = { "a.txt": "Go.", "sub/a.txt": "Sit." };
  for (const order of [
    ["", "sub"],
    ["sub", ""],
  ]) {
    const { input, store } = project(scratch, files);
    for (const path of order)
      expect(await index(join(input, path), store, { prune: true })).toMatchObject({ failed: 0 });
    expect((await tablesOf(store)).documents).toMatchObject([
      { document_id: "a.txt", text: "Go." },
      { document_id: "sub/a.txt", text: "Sit." },
    ]);
  }
});

test("a file whose id another takes does not lose its fields", async () => {
  const { input, store } = project(scratch, { "a.txt": "Go.", "1990/a.txt": "Sit." });
  await index(join(input, "1990"), store, { pathFields: /(?<year>\d{4})\/a/ });
  await expectStop(/would lose the field "year"/, input, store);
});

test("a document whose title is also its file's name may be given another", async () => {
  const { input, store } = project(scratch, { "Budget.md": "# Budget\n\nGo." });
  await index(input, store);
  writeFiles(input, { "Budget.md": "# Budget 2025\n\nGo." });
  await index(input, store);
  expect(await columnOf(store, "metadata")).toEqual(['{"title":"Budget 2025"}']);
});

test("a document's own date may be corrected or removed, though the old one stands in its file's name", async () => {
  const post = (matter: string) => ({ "2024-03-05-post.md": `---\n${matter}\n---\nGo.` });
  const { input, store } = project(scratch, post("date: 2024-03-05"));
  await index(input, store);
  writeFiles(input, post("date: 2024-03-06"));
  await index(input, store);
  expect(await columnOf(store, "metadata")).toEqual(['{"date":"2024-03-06"}']);
  writeFiles(input, post("layout: post"));
  await index(input, store);
  expect(await columnOf(store, "metadata")).toEqual(["{}"]);
});

test("a file is missed though the store lies deep in the folder that is indexed", async () => {
  const { input } = project(scratch, { "work/texts/a.txt": "Go.", "work/texts/b.txt": "Sit." });
  const store = join(input, "work/store");
  await index(input, store);
  rmSync(join(input, "work/texts/a.txt"));
  expect(await index(input, store, { prune: true })).toMatchObject({ removed: 1 });
});

test("a document's own date does not silently take the place of its path's", async () => {
  const { input, store } = project(scratch, { "1990.html": '<meta name="date" content="2024-03-05"><p>Go.' });
  const options = { pathFields: /(?<date>\d{4})\.html/, dateFields: ["date"] };
  await index(input, store, options);
  const { metadata } = await tablesOf(store);
  await expectStop(/would lose the field "date"/, input, store);
  await index(input, store, { keep: true });
  expect((await tablesOf(store)).metadata).toEqual(metadata);
});

test("a text or an id that begins with a byte-order mark keeps it, when it is read and when it is joined", async () => {
  const record = { id: "\ufeffa", text: "\ufeffGo." };
  const { folder, input, store } = project(scratch, {
    "a.jsonl": [record, { ...record, id: "b" }].map((each) => JSON.stringify({ ...each, n: 1 })).join("\n"),
  });
  await index(input, store);
  writeFiles(folder, { "sizes.csv": "n,size\n1,small\n" });
  await joinMetadata({ store, corpus: "c", metadata: join(folder, "sizes.csv"), on: "n" });
  const opened = await Store.open(store);
  onTestFinished(() => opened.close());
  const corpus = await opened.corpus("c");
  expect((await corpus.textsById(["b"])).get("b")).toBe(record.text);
  expect(await corpus.countDocuments({ metadata: [{ field: "size", values: ["small"] }] })).toBe(2);
});

test("a file with the name and the text of another does not take its fields", async () => {
  const { input, store } = project(scratch, { "2020/a.txt": "Go.", "2021/a.txt": "Go." });
  const options = { pathFields: /(?<year>\d{4})\/a/ };
  await index(join(input, "2020"), store, options);
  expect(await index(join(input, "2021"), store, options)).toMatchObject({ failed: 1, replaced: 0 });
  expect(await columnOf(store, "metadata")).toEqual(['{"year":2020}']);
});

test("a file that is gone stays, though another has always had its text", async () => {
  const { input, store } = project(scratch, { "a.txt": "Go.", "b.txt": "Go." });
  await index(input, store);
  rmSync(join(input, "a.txt"));
  expect(await index(input, store)).toMatchObject({ removed: 0 });
  renameSync(join(input, "b.txt"), join(input, "c.txt"));
  expect(await index(input, store)).toMatchObject({ added: 1, removed: 1 });
  expect(await idsIn(store)).toHaveLength(2);
});

test.each([
  ["a text file", "1990-Mia.txt", "Go.", "Go on."],
  ["rows with ids", "1990-Mia.csv", "id,text,n\n1,Go.,5\n", "id,text,n\n1,Go on.,5\n"],
  [
    "rows without",
    "1990-Mia.jsonl",
    '{"text": "Go.", "n": 5}',
    '{"text": "Go.", "n": 5}\n{"text": "Sit.", "n": 5}',
  ],
])("a run without --path-fields does not erase the fields of %s", async (_, name, content, edited) => {
  const { input, store } = project(scratch, { [name]: content });
  await index(input, store, { pathFields: /(?<year>\d{4})-(?<author>\w+)/, dateFields: ["year"] });
  const { documents, metadata } = await tablesOf(store);
  await expectStop(/would lose the field "year"/, input, store);
  await expectStop(/would lose the field "author"/, input, store, { pathFields: /(?<year>\d{4})-/ });
  expect(await index(input, store, { keep: true })).toMatchObject({ unchanged: 1, replaced: 0 });

  writeFiles(input, { [name]: edited });
  await index(input, store, { keep: true });
  const kept = await tablesOf(store);
  expect(new Set(kept.documents.map((row) => row.metadata))).toEqual(new Set([documents[0]!.metadata]));
  expect(kept.metadata).toEqual(expect.arrayContaining(metadata));
  await index(input, store, { prune: true });
  expect((await tablesOf(store)).metadata.filter(({ field }) => field !== "n")).toEqual([]);
});

test("a file that moves does not lose its fields, but a table may drop a column of its own", async () => {
  const { input, store } = project(scratch, { "1990.txt": "Go.", "b.csv": "id,text,mood\n1,Sit.,glad\n" });
  const pathFields = /(?<year>\d{4})/;
  await index(join(input, "b.csv"), store);
  writeFiles(input, { "b.csv": "id,text\n1,Sit.\n" });
  expect(await index(input, store, { pathFields: new RegExp(`${pathFields.source}\\.txt`) })).toMatchObject({
    replaced: 1,
  });
  renameSync(join(input, "1990.txt"), join(input, "moved.txt"));
  await expectStop(/moved.txt would lose the field "year"/, input, store);
});

test("records that have a field of their own do not hide that the others would lose it", async () => {
  const { input, store } = project(scratch, {
    "1990.jsonl": '{"text": "Go.", "n": 1, "year": 1850}\n{"text": "Sit."}',
  });
  await index(input, store, { pathFields: /(?<year>\d{4})\.jsonl/ });
  await expectStop(/would lose the field "year"/, input, store);
  expect(await index(input, store, { keep: true })).toMatchObject({ unchanged: 2, replaced: 0 });
});

test("a cell may be cleared, though its value stands in the path", async () => {
  const { input, store } = project(scratch, { "part1.csv": "id,text,n\na,Go.,1\nb,Sit.,2\n" });
  await index(input, store);
  writeFiles(input, { "part1.csv": "id,text,n\na,Go.,\nb,Sit.,2\n" });
  expect(await index(input, store)).toMatchObject({ replaced: 1 });
});

test("records that come again in another file, edited or not, each keep the fields of their first path", async () => {
  const { input, store } = project(scratch, {
    "years/1990.csv": "id,text\n1,Go.\n",
    "years/1991.csv": "id,text\n2,Sit.\n",
    "all.csv": "id,text\n1,Go.\n2,Sit down.\n3,Run.\n",
  });
  await index(join(input, "years"), store, { pathFields: /(?<year>\d{4})/ });
  await expectStop(/all.csv would lose the field "year"/, join(input, "all.csv"), store);
  await index(join(input, "all.csv"), store, { keep: true });
  expect(await columnOf(store, "metadata")).toEqual(['{"year":1990}', '{"year":1991}', "{}"]);
  await expectStop(/all.csv would lose the field "year"/, join(input, "all.csv"), store);
  expect(await index(join(input, "all.csv"), store, { keep: true })).toMatchObject({ unchanged: 3 });
});

test("an exact copy of a text file does not take its document, and replace it later", async () => {
  const { input, store } = project(scratch, { "jan/a.txt": "Go.", "feb/a.txt": "Go." });
  await index(join(input, "jan"), store);
  expect(await index(join(input, "feb"), store)).toMatchObject({ unchanged: 1, failed: 0 });
  writeFiles(input, { "feb/a.txt": "Run." });
  expect(await index(join(input, "feb"), store)).toMatchObject({ replaced: 0, failed: 1 });
  expect(await columnOf(store, "text")).toEqual(["Go."]);
});

test("equal records that are piped in two runs each count, but not those of a run that is finished later", async () => {
  const { store } = project(scratch, {});
  vi.spyOn(STANDARD_INPUT, "open").mockImplementation(() =>
    Readable.from([Buffer.from('{"text": "Thanks."}\n{"text": "Go."}\n')]),
  );
  const stop = ({ sentences }: { sentences: number }) => {
    if (sentences === 2) throw new Error("Cut short");
  };
  await expect(index("-", store, { shardSeconds: 0, onProgress: stop })).rejects.toThrow("Cut short");
  expect(await index("-", store)).toMatchObject({ added: 1, unchanged: 1 });
  expect(await index("-", store)).toMatchObject({ added: 2, unchanged: 0, sentences: 0 });
  expect(await index("-", store, { prune: true })).toMatchObject({ added: 0, removed: 0 });
  expect(await columnOf(store, "text")).toEqual(["Go.", "Go.", "Thanks.", "Thanks."]);
});

test("a file is one file by whatever link it is reached", async () => {
  const { folder, input, store } = project(scratch, {
    "a.txt": "Go.",
    "b.txt": "Eat.",
    "rows.csv": "text\nSit.\n",
  });
  const at = (name: string) => join(folder, name);
  symlinkSync(input, at("link"));
  symlinkSync(join(input, "a.txt"), at("other.txt"));
  symlinkSync(join(input, "rows.csv"), join(input, "same-rows.csv"));
  expect(
    await indexFiles(parser, [input, at("link"), at("other.txt")], { store, corpus: "c" }),
  ).toMatchObject({
    added: 3,
    failed: 0,
  });
  expect(await index(at("link"), store)).toMatchObject({ added: 0, unchanged: 3, notes: [] });
  expect(await index(join(input, "same-rows.csv"), store)).toMatchObject({ added: 0, unchanged: 1 });
  for (const text of ["Go on.", "Go far."]) {
    writeFiles(input, { "a.txt": text });
    expect(await index(at("other.txt"), store)).toMatchObject({ added: 0, replaced: 1 });
  }
  symlinkSync(store, join(input, ".store"));
  rmSync(join(input, "b.txt"));
  expect(await index(at("link"), join(input, ".store"), { prune: true })).toMatchObject({
    unchanged: 2,
    removed: 1,
  });
  expect(await columnOf(store, "text")).toEqual(["Go far.", "Sit."]);
});

test("a corpus's name may not differ from another's only in case", async () => {
  const { input, store } = project(scratch, { "a.txt": "Go." });
  await index(input, store, { corpus: "Café" });
  for (const corpus of ["café", "Café".normalize("NFD")])
    await expect(index(input, store, { corpus })).rejects.toThrow('has a corpus named "Café"');
  await expect(deleteCorpus(store, "CAFÉ")).rejects.toMatchObject({ code: "INVALID_OPTION" });
  expect(await corpusNames(store)).toEqual(["Café"]);
});

test("delete --all asks on a terminal, and only there", async () => {
  const { folder, input, store } = project(scratch, { "a.txt": "Go." });
  await index(input, store);
  const unasked = join(copyOf(folder, scratch), "store");
  const args = (path: string) => ["store", "delete", "--all", "--corpus", "c", "--store", path];
  const terminal = "data:text/javascript,process.stdin.isTTY = process.stderr.isTTY = true";
  const answer = (input: string) =>
    spawnSync(process.execPath, ["--import", terminal, MAIN, ...args(store)], { input, encoding: "utf8" });
  expect(answer("\n")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/\[y\/N\].*Nothing was deleted/),
  });
  expect(await corpusNames(store)).toEqual(["c"]);
  expect(answer("y\n").status).toBe(0);
  expect((await framespan(args(unasked))).code).toBe(0);
  expect([await corpusNames(store), await corpusNames(unasked)]).toEqual([[], []]);
});
