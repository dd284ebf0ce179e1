import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/host/parser.js";
import { Store } from "../../src/store/store.js";
import { sourceOf } from "../support/chunks.js";
import { framespan, jsonLines, scratchFolder } from "../support/cli.js";
import { pdfOf, readAll } from "../support/files.js";
import { idsIn, indexerOf, project, renamed, tablesOf, writeFiles } from "../support/store.js";

const scratch = scratchFolder();
const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

const index = indexerOf(parser);

const PDF = pdfOf([
  [[72, 100, "Mia left. After that the members of the council"]],
  [[72, 100, "voted. Tom won."]],
]);

const FILES = {
  "a.pdf": PDF,
  "b/page.html": "<title>News</title><p>Prices rose.",
  "cut.pdf": PDF.subarray(0, 300),
  "rows.json": '[{"id": "r", "text": "It fell."}, {"id": "total", "text": ""}]',
  "sources.json": '[{"url": "https://example.org"}]',
  "table.xlsx": readFileSync("test/fixtures/table/table.xlsx"),
};

const IDS = ["007", "8", "9", "a.pdf", "b/page.html", "r"];

test("index and parse read a folder's documents and tables, and go on past a damaged one", async () => {
  const { input, store } = project(scratch, FILES);
  const { failures, notes } = await index(input, store, { skipEmpty: true });
  expect(failures).toEqual([expect.stringMatching(/cut.pdf is damaged/)]);
  expect(notes).toContainEqual(expect.stringMatching(/passed over \(1\).*sources.json/));
  expect(await idsIn(store)).toEqual(IDS);

  const { stdout, code } = await framespan(["parse", "-i", input, "-f", "jsonl", "--skip-empty"]);
  const results = jsonLines(stdout);
  expect(results.flatMap(({ id, error }) => (error ? [] : id)).sort()).toEqual(IDS);
  expect(results.find(({ id }) => id === "cut.pdf")).toMatchObject({ error: { code: "INVALID_INPUT" } });
  expect(code).toBe(1);
});

test("in a folder, a format that gives its sentences keeps them", async () => {
  const words = ["He", "left", ".", "She", "stayed", "."];
  const conllu = words.map((word, at) => `${at + 1}\t${word}${"\t_".repeat(8)}\n`).join("");
  const { input } = project(scratch, { "a.conllu": conllu, "b.txt": words.join(" ") });
  const { stdout } = await framespan(["parse", "-i", input, "-f", "jsonl"]);
  expect(jsonLines(stdout).map(({ sentences }) => sentences.length)).toEqual([1, 2]);
});

test("each path gives its own fields, and version 1.10 is not 1.1", async () => {
  const { input, store } = project(scratch, { "1.1-2.5.txt": "Go.", "1.10-2.5.txt": "Sit." });
  const metadata = `${project(scratch, { "m.csv": "version,age\n1.1,old\n1.10,new\n" }).input}/m.csv`;
  await index(input, store, { pathFields: /(?<version>\d\.\d+)/g, metadata, on: "version" });
  expect((await tablesOf(store)).documents.map(({ metadata }) => metadata)).toEqual([
    '{"version":1.1,"age":"old"}',
    '{"version":"1.10","age":"new"}',
  ]);
});

test("a PDF's sentences know their page, when parsed, read back, stored and parsed again", async () => {
  const pagesOf = ({ sentences }: { sentences: readonly { page?: unknown }[] }) =>
    sentences.map(({ page }) => page);
  const document = await parser.parse((await readAll(sourceOf("a.pdf", PDF))).records[0]!);
  expect([pagesOf(document), document.metadata]).toEqual([[1, 1, 2], {}]);
  const { records } = await readAll(sourceOf("a.jsonl", JSON.stringify(document)));
  expect(await parser.parse(records[0]!)).toEqual(document);

  const { input, store } = project(scratch, { "a.pdf": PDF, "b.txt": document.text });
  await index(input, store);
  const elsewhere = project(scratch, { "c.txt": "Hi." }).input;
  await indexerOf(renamed(parser, parser.model.replace(/@.*/, "@later")))(elsewhere, store);
  expect(pagesOf(await tablesOf(store))).toEqual([1, 1, 2, null, null, null, null]);
  const { edges } = await (await (await Store.open(store)).corpus("c")).sentences({ documentId: "a.pdf" });
  expect(edges.map(({ node }) => node.page)).toEqual([1, 1, 2]);
});

test("a document may lose its author, and a field from its path comes before its own", async () => {
  const { input, store } = project(scratch, { "1999.md": "---\nauthor: Mia\ndate: 2024-03-05\n---\nHi." });
  const options = { pathFields: /(?<date>\d{4})/ };
  await index(input, store, options);
  writeFiles(input, { "1999.md": "---\ndate: 2024-03-05\n---\nHi." });
  expect(await index(input, store, options)).toMatchObject({ replaced: 1 });
  expect((await tablesOf(store)).documents).toMatchObject([{ metadata: '{"date":1999}' }]);
});

test("a spreadsheet has the page of each row", async () => {
  const { input, store } = project(scratch, { "a.pdf": PDF });
  await index(input, store);
  const query = ["--store", store, "--corpus", "c"];
  const pages = await Promise.all(
    [
      ["parse", "-i", input],
      ["parse", "-i", input, "--table", "predicates"],
      ...[["instances"], ["predicates"], ["search", "won"], ["sentences", "a.pdf"]].map((own) => [
        "query",
        ...own,
        ...query,
      ]),
    ].map(async (command) => {
      const { stdout } = await framespan([...command, "--format", "csv"]);
      return parse(stdout, { columns: true, bom: true }).at(-1).page;
    }),
  );
  expect(pages).toEqual(Array(6).fill("2"));
});
