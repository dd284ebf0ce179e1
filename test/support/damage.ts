import { cpSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import type { Parser } from "../../src/host/parser.js";
import { deleteDocuments } from "../../src/store/delete-documents.js";
import { verifyCorpus } from "../../src/store/health/verify.js";
import { compactCorpus } from "../../src/store/maintain.js";
import { repairCorpus } from "../../src/store/repair/repair.js";
import { reparseCorpus } from "../../src/store/reparse/reparse.js";
import { Store } from "../../src/store/store.js";
import { copyOf, filesIn, indexerOf, project, renamed, tablesOf } from "./store.js";

const RECORDS = [
  { id: "a", text: "Mia sold a boat. Tom ran.", code: "2024-03-05", day: "1990" },
  {
    id: "b",
    text: "Omar sold a lamp.",
    targets: [{ spans: [{ start: 5, end: 9 }], frame: "Commerce_sell" }],
  },
];

/** A store of two shards, `a` and `b` and then `c.txt`, with a copy of it from before the second. */
export async function smallStore(parser: Parser, scratch: string) {
  const { input, store } = project(scratch, {
    "a.jsonl": RECORDS.map((record) => JSON.stringify(record)).join("\n"),
    "c.txt": "Zoe sold a car.",
  });
  const options = { stringFields: ["code"], dateFields: ["day"] };
  await indexerOf(parser)(join(input, "a.jsonl"), store, options);
  const earlier = copyOf(store, scratch);
  await indexerOf(parser)(join(input, "c.txt"), store);
  return { parser, scratch, input, store, earlier, tables: await tablesOf(store) };
}

export type SmallStore = Awaited<ReturnType<typeof smallStore>>;

/** What can befall a file. `earlier` is its folder in an older copy of the store. */
export const ACCIDENTS: Record<string, (file: string, earlier: string) => void> = {
  lost: (file) => rmSync(file),
  "cut short": (file) => truncateSync(file, statSync(file).size >> 1),
  corrupted(file) {
    const bytes = readFileSync(file);
    bytes[Math.min(bytes.length >> 1, 100)]! ^= 1;
    writeFileSync(file, bytes);
  },
  "rolled back"(file, earlier) {
    rmSync(file);
    cpSync(earlier, dirname(file), { recursive: true });
  },
};

/** Expects every writer to refuse a store and leave each of its files as it is. */
export async function expectRefusals({ parser, input }: SmallStore, store: string): Promise<void> {
  const before = filesIn(store);
  for (const write of [
    () => indexerOf(parser)(join(input, "c.txt"), store, { prune: true }),
    () => deleteDocuments(store, "c", ["a"]),
    () => deleteDocuments(store, "c", ["unknown"]),
    () => compactCorpus(store, "c"),
    () => reparseCorpus(renamed(parser, "other@000000000000"), { store, corpus: "c" }),
  ]) {
    await expect(write()).rejects.toMatchObject({ code: "STORE_DAMAGED" });
  }
  expect(filesIn(store)).toEqual(before);
}

/** Expects a repair to leave a sound store, which has the very rows of every document that it does not name as lost. Gives those. */
export async function expectRepair({ parser, tables }: SmallStore, store: string): Promise<string[]> {
  const { lost, unnamed } = await repairCorpus(parser, { store, corpus: "c" });
  expect([unnamed, await verifyCorpus(store, "c")]).toEqual([0, []]);
  const kept = Object.entries(tables).map(([table, rows]) => [
    table,
    rows.filter((row) => !lost.includes(row.document_id as string)),
  ]);
  expect(await tablesOf(store)).toEqual(Object.fromEntries(kept));
  return lost;
}

export async function damagedCorpora(path: string) {
  const store = await Store.open(path);
  return store.damagedCorpora().finally(() => store.close());
}

/** Spoils one file in a copy of the store, runs each writer, and repairs it. Gives the ids that were lost. */
export async function survive(small: SmallStore, path: string, accident: string): Promise<string[]> {
  const store = copyOf(small.store, small.scratch);
  ACCIDENTS[accident]!(join(store, path), join(small.earlier, dirname(path)));
  await expectRefusals(small, store);
  if (path.startsWith("c")) {
    expect(await verifyCorpus(store, "c")).not.toEqual([]);
    // Only a checksum shows a changed byte in a shard.
    if (accident !== "corrupted" || !path.endsWith(".parquet"))
      expect(await damagedCorpora(store)).toHaveLength(1);
  }
  const lost = await expectRepair(small, store);
  rmSync(store, { recursive: true });
  return lost;
}
