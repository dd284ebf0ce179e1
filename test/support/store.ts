import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect } from "vitest";
import type { Parser } from "../../src/host/parser.js";
import { sha256 } from "../../src/sha256.js";
import { compactCorpus, type Page, verifyCorpus } from "../../src/store/index.js";
import { indexFiles } from "../../src/store/indexing/index-files.js";
import type { IndexOptions } from "../../src/store/indexing/options.js";
import { TABLES } from "../../src/store/tables.js";
import { framespan } from "./cli.js";

/** Written by the first release from reports.jsonl beside it, with a lexicon cut down to its frames. Never write it again: every later release must open it. */
export const FORMAT_1_STORE = fileURLToPath(new URL("../fixtures/store-1/store", import.meta.url));

export const FORMAT_2 = "test/fixtures/store-2";

/** A copy of the store that release 2.0 wrote. Its lexicon is kept gzipped to save 1 MB, and is named by its own checksum. */
export function format2Store(scratch: string): string {
  const store = copyOf(join(FORMAT_2, "store"), scratch);
  const folder = join(store, "c/_lexicons");
  const packed = join(folder, readdirSync(folder)[0]!);
  writeFileSync(packed.replace(/\.gz$/, ""), gunzipSync(readFileSync(packed)));
  rmSync(packed);
  return store;
}

/** Expects a copy of a release's store to be whole and to give the `answers.json` of its fixture, also when it is compacted. */
export async function expectReleasedAnswers(store: string, fixture: string, shards: number): Promise<void> {
  const query = readFileSync(join(fixture, "answers.graphql"), "utf8");
  const answers = JSON.parse(readFileSync(join(fixture, "answers.json"), "utf8"));
  const ask = async () => JSON.parse((await framespan(["query", "graphql", query, "--store", store])).stdout);
  expect(await verifyCorpus(store, "c")).toEqual([]);
  expect(await ask()).toEqual(answers);
  expect(await compactCorpus(store, "c")).toEqual({ before: shards, after: 1 });
  expect(await ask()).toEqual(answers);
}

/** Every row of a corpus, as another program reads them: from all the files in each table's folder. A row lacks its `document_number`, which depends on its shard. */
export async function tablesOf(store: string, corpus = "c") {
  const instance = await DuckDBInstance.create(":memory:", { threads: "1" });
  const connection = await instance.connect();
  const tables: Record<string, Record<string, unknown>[]> = {};
  for (const table of TABLES.filter((name) => readdirSync(join(store, corpus)).includes(name))) {
    const files = [join(store, corpus, table, "*.parquet")];
    tables[table] = (await connection.runAndReadAll("FROM read_parquet($1) ORDER BY ALL", files))
      .getRowObjectsJson()
      .map(({ document_number: _, ...row }) => row);
  }
  connection.closeSync();
  instance.closeSync();
  return tables as Record<(typeof TABLES)[number], Record<string, unknown>[]>;
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A new folder with some files under `in`, and room for stores beside that. */
export function project(scratch: string, files: Record<string, string | Buffer>) {
  const folder = mkdtempSync(join(scratch, "project-"));
  writeFiles(join(folder, "in"), files);
  return { folder, input: join(folder, "in"), store: join(folder, "store") };
}

/** Short records that all differ, as JSON Lines. */
export function purchases(count: number): string {
  const records = Array.from({ length: count }, (_, id) => ({
    id,
    text: `Mia bought ${id + 2} bikes.`,
    day: id % 3,
  }));
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

/** Indexes a path into the corpus "c", and gives the summary with all that the run said. */
export function indexerOf(parser: Parser) {
  return async (path: string, store: string, options: Partial<IndexOptions> = {}) => {
    const [notes, failures]: [string[], string[]] = [[], []];
    const listeners = {
      onNote: (note: string) => notes.push(note),
      onFailure: ({ message }: { message: string }) => failures.push(message),
    };
    const summary = await indexFiles(parser, [path], { store, corpus: "c", ...listeners, ...options });
    return { ...summary, notes, failures };
  };
}

export async function idsIn(store: string, corpus = "c") {
  return (await tablesOf(store, corpus)).documents.map((row) => row.document_id);
}

/** The checksum of every file under a folder, by its path. */
export function filesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, sha256(readFileSync(join(folder, path)))]));
}

/** A new copy of a folder, beside the folders of `project`. */
export function copyOf(folder: string, scratch: string): string {
  const copy = mkdtempSync(join(scratch, "copy-"));
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** The files under a folder that hold a word. Parquet files are decoded, since they are compressed. */
export async function filesWith(word: string, folder: string): Promise<string[]> {
  const instance = await DuckDBInstance.create(":memory:", { threads: "1" });
  const connection = await instance.connect();
  const found: string[] = [];
  for (const name of Object.keys(filesIn(folder))) {
    const path = join(folder, name);
    const content = name.endsWith(".parquet")
      ? JSON.stringify((await connection.runAndReadAll("FROM read_parquet($1)", [path])).getRowObjectsJson())
      : readFileSync(path, "utf8");
    if (content.includes(word)) found.push(name);
  }
  connection.closeSync();
  instance.closeSync();
  return found;
}

/** A parser that gives the same parses under another id, as a later version of its model would have. */
export function renamed(parser: Parser, model: string): Parser {
  const parseInParts = parser.parseInParts.bind(parser);
  return Object.create(parser, { model: { value: model }, parseInParts: { value: parseInParts } });
}

export const nodesOf = <Node>(page: Page<Node>): Node[] => page.edges.map(({ node }) => node);
