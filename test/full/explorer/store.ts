import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { Parser } from "../../../src/host/parser.js";
import { indexFiles } from "../../../src/store/index.js";
import { scratchFolder } from "../../support/cli.js";

const folder = scratchFolder();
const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

export const store = join(folder, "store");

/** Adds some records to a corpus of the store. */
export async function index(
  corpus: string,
  records: { id: string; text: string; [field: string]: unknown }[],
): Promise<void> {
  const file = join(folder, `${corpus}-${records[0]!.id}.jsonl`);
  writeFileSync(file, records.map((record) => JSON.stringify(record)).join("\n"));
  await indexFiles(parser, [file], { store, corpus });
}
