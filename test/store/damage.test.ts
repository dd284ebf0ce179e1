// test/full/store-damage.test.ts spoils every file in every way. These are the accidents that take several files.
import { cpSync, existsSync, mkdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/host/parser.js";
import { deleteDocuments } from "../../src/store/delete-documents.js";
import { compactCorpus } from "../../src/store/maintain.js";
import { repairCorpus } from "../../src/store/repair/repair.js";
import { reparseCorpus } from "../../src/store/reparse/reparse.js";
import { Store } from "../../src/store/store.js";
import { framespan, scratchFolder } from "../support/cli.js";
import { ACCIDENTS, damagedCorpora, expectRefusals, expectRepair, smallStore } from "../support/damage.js";
import { copyOf, FORMAT_1_STORE, filesIn, filesWith, idsIn, indexerOf, renamed } from "../support/store.js";

const MODEL = "test/fixtures/format-1/encoder-crf";

const scratch = scratchFolder();
const parser = await Parser.load({ model: MODEL, workers: 1 });
afterAll(() => parser.close());
const small = await smallStore(parser, scratch);

/** The oldest file of a table. */
const fileOf = (store: string, table: string, corpus = "c") =>
  join(store, corpus, table, Object.keys(filesIn(join(store, corpus, table)))[0]!);

function remove(store: string, ...folders: string[]): void {
  for (const folder of folders) rmSync(join(store, folder), { recursive: true });
}

function restoreManifest(store: string, from: string): void {
  remove(store, "c/_manifests");
  cpSync(join(from, "c/_manifests"), join(store, "c/_manifests"), { recursive: true });
}

test.each<[string, RegExp, (store: string) => unknown]>([
  [
    "a sync tool skips its underscores",
    /no manifest/,
    (store) => remove(store, "c/_manifests", "c/_lexicons", "c/_pending", "_staging"),
  ],
  [
    "an earlier manifest is put back",
    /does not name the shard/,
    (store) => restoreManifest(store, small.earlier),
  ],
  [
    "a manifest from before a compaction is put back",
    /does not name the shard.*is missing/,
    async (store) => {
      await compactCorpus(store, "c");
      restoreManifest(store, small.store);
    },
  ],
  [
    "the shards from before a compaction come back, and the manifest goes",
    /no manifest/,
    async (store) => {
      await compactCorpus(store, "c");
      cpSync(small.store, store, { recursive: true });
      remove(store, "c/_manifests");
    },
  ],
  [
    "a table is cut short",
    /tokens.* has \d+ bytes, not/,
    (store) => ACCIDENTS["cut short"]!(fileOf(store, "tokens"), ""),
  ],
])("nothing is lost when %s", async (_, damage, spoil) => {
  const store = copyOf(small.store, scratch);
  await spoil(store);
  expect(await damagedCorpora(store)).toEqual([{ name: "c", message: expect.stringMatching(damage) }]);
  await expectRefusals(small, store);
  expect(await expectRepair(small, store)).toEqual([]);
  expect(await indexerOf(parser)(join(small.input, "c.txt"), store)).toMatchObject({
    unchanged: 1,
    sentences: 0,
  });
});

test("a writer that is at work refuses a manifest that is rolled back under it", async () => {
  const store = copyOf(small.store, scratch);
  const run = indexerOf(parser)(join(small.input, "c.txt"), store, {
    sentences: "given",
    keep: true,
    onProgress: () => restoreManifest(store, small.earlier),
  });
  await expect(run).rejects.toMatchObject({ code: "STORE_DAMAGED" });
  expect(await idsIn(store)).toEqual(["a", "b", "c.txt"]);
});

test("a deleted document that a restore brings back is set aside and named, and can be deleted there", async () => {
  const store = copyOf(small.store, scratch);
  await deleteDocuments(store, "c", ["a"]);
  await compactCorpus(store, "c");
  cpSync(small.earlier, store, { recursive: true });
  expect(await expectRepair(small, store)).toEqual(["a"]);
  expect(await filesWith("boat", store)).toContainEqual(expect.stringContaining("_set-aside"));
  await deleteDocuments(store, "c", ["a"]);
  expect(await filesWith("boat", store)).toEqual([]);
});

test("a deletion names the damaged files that may still hold the document, and no others", async () => {
  const store = copyOf(small.store, scratch);
  ACCIDENTS["cut short"]!(fileOf(store, "tokens"), "");
  await expectRepair(small, store);
  await deleteDocuments(store, "c", ["c.txt"]);
  const { code, message } = await deleteDocuments(store, "c", ["a"]).catch((error) => error);
  expect([code, message]).toEqual([
    "BYTES_REMAIN",
    expect.stringMatching(/: [^,]*_set-aside[^,]*tokens[^,]*\.damaged$/),
  ]);
  rmSync(message.split(": ").at(-1));
  expect(await filesWith("boat", store)).toEqual([]);
  expect(await idsIn(store)).toEqual(["b"]);
});

test("a deletion names damaged earlier parses and a stopped writer's folder, and reaches the parses once they are repaired", async () => {
  const store = copyOf(small.store, scratch);
  await reparseCorpus(renamed(parser, "other@000000000000"), { store, corpus: "c" });
  remove(store, "c.old/_manifests");
  const stopped = join(store, "_staging", "0000abcd-1-00");
  const anHourAgo = new Date(Date.now() - 3_600_000);
  mkdirSync(stopped);
  utimesSync(stopped, anHourAgo, anHourAgo);
  await expect(deleteDocuments(store, "c", ["a"])).rejects.toThrow(`${join(store, "c.old")}, ${stopped}`);
  rmSync(stopped, { recursive: true });
  await repairCorpus(parser, { store, corpus: "c.old" });
  await deleteDocuments(store, "c", ["a"]);
  expect(await filesWith("boat", store)).toEqual([]);
});

test("a lexicon is rebuilt from the shards when its model is gone", async () => {
  const pairsIn = async (path: string) => {
    const store = await Store.open(path);
    const corpus = await store.corpus("reports");
    const answers = [
      await corpus.framePairCounts({ first: 100 }),
      await corpus.fillerCounts({ roles: ["Buyer"] }),
    ];
    store.close();
    return answers;
  };
  const store = copyOf(FORMAT_1_STORE, scratch);
  remove(store, "reports/_lexicons", "reports/_manifests");
  const notes: string[] = [];
  const summary = await repairCorpus(parser, {
    store,
    corpus: "reports",
    onNote: (note) => notes.push(note),
  });
  expect([summary.lost, summary.sentences, notes]).toEqual([
    [],
    0,
    [expect.stringContaining("without inheritance")],
  ]);
  expect(await pairsIn(store)).toEqual(await pairsIn(FORMAT_1_STORE));
});

test("the commands name the damage and what is lost, and exit with 1", async () => {
  const store = copyOf(small.store, scratch);
  const run = (...args: string[]) => framespan(["store", ...args, "--store", store]);
  ACCIDENTS.corrupted!(fileOf(store, "documents"), "");
  expect(await run("verify")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/documents.*checksum/),
  });
  remove(store, "framespan-store.json");
  expect(await run("list")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/is missing.*store repair/),
  });
  const { code, stdout, stderr } = await run("repair", "--model", MODEL, "--workers", "1");
  expect([code, stdout]).toEqual([1, "c: lost a\nc: lost b\n"]);
  expect(existsSync(/are in (.*)\./.exec(stderr)![1]!)).toBe(true);
  expect(await run("verify")).toMatchObject({ code: 0, stderr: "c: no damage.\n" });
});
