import { afterAll, expect, test } from "vitest";
import { type Document, Parser } from "../../src/index.js";
import { collect } from "../support/cli.js";
import { readAll } from "../support/files.js";

const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

async function parsed(path: string) {
  const { records } = await readAll(`test/fixtures/${path}`);
  const documents = (await collect(parser.parseMany(records))) as Document[];
  // Only a PDF's sentences know their page.
  return documents.flatMap(({ sentences }) => sentences.map(({ page: _, ...sentence }) => sentence));
}

test.each([
  ["article/article", ["md", "html", "docx", "pdf", "eml"]],
  ["table/table", ["csv", "xlsx", "parquet", "json"]],
])("%s gives the same sentences and frames in each format", async (name, [first, ...others]) => {
  const expected = await parsed(`${name}.${first}`);
  expect(expected.flatMap(({ frames }) => frames).length).toBeGreaterThan(2);
  for (const ending of others) expect(await parsed(`${name}.${ending}`), ending).toEqual(expected);
});
