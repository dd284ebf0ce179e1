import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { DuckDBInstance } from "@duckdb/node-api";
import { TABLES } from "../../src/store/tables.js";

/** Written by the first release from reports.jsonl beside it, with a lexicon cut down to its frames. Never write it again: every later release must open it. */
export const FORMAT_1_STORE = fileURLToPath(new URL("../fixtures/store-1/store", import.meta.url));

/** Every row of a corpus, as another program reads them: from all the files in each table's folder. */
export async function tablesOf(store: string, corpus = "c") {
  const instance = await DuckDBInstance.create(":memory:", { threads: "1" });
  const connection = await instance.connect();
  const tables: Record<string, Record<string, unknown>[]> = {};
  for (const table of TABLES) {
    const files = [join(store, corpus, table, "*.parquet")];
    tables[table] = (
      await connection.runAndReadAll("FROM read_parquet($1) ORDER BY ALL", files)
    ).getRowObjectsJson();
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
