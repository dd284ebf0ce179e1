import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/host/parser.js";
import { deleteCorpus } from "../../src/store/delete-corpus.js";
import { deleteDocuments } from "../../src/store/delete-documents.js";
import { corpusNames } from "../../src/store/manifest.js";
import { repairCorpus } from "../../src/store/repair/repair.js";
import { reparseCorpus } from "../../src/store/reparse/reparse.js";
import { scratchFolder } from "../support/cli.js";
import { copyOf, filesIn, filesWith, idsIn, indexerOf, project, renamed } from "../support/store.js";

const scratch = scratchFolder();
const parser = await Parser.load({ model: "test/fixtures/format-1/encoder-crf", workers: 1 });
afterAll(() => parser.close());
const later = renamed(parser, "later@000000000000");

const original = project(scratch, { "a.txt": "Mia sold a boat.", "b.txt": "Go." });
await indexerOf(parser)(original.input, original.store);
await reparseCorpus(later, { store: original.store, corpus: "c" });

/** A corpus "c" of the model `later`, with its earlier parses in "c.old". */
function reparsed() {
  const folder = copyOf(original.folder, scratch);
  return { folder, input: join(folder, "in"), store: join(folder, "store") };
}

const remaining = (...paths: string[]) => ({
  code: "BYTES_REMAIN",
  message: expect.stringContaining(`sure: ${paths.join(", ")}`),
});

test("a corpus goes with its earlier parses and theirs, but not with a corpus that is only named like them", async () => {
  const { input, store } = reparsed();
  await reparseCorpus(later, { store, corpus: "c.old" });
  await indexerOf(parser)(join(input, "b.txt"), store, { corpus: "c.old-2" });
  await deleteCorpus(store, "c");
  expect(await corpusNames(store)).toEqual(["c.old-2"]);
  expect(await filesWith("boat", store)).toEqual([]);
});

test.each([false, true])(
  "earlier parses that lost their manifest stay and are named (repaired: %s)",
  async (isRepaired) => {
    const { store } = reparsed();
    rmSync(join(store, "c.old/_manifests"), { recursive: true });
    if (isRepaired) await repairCorpus(parser, { store, corpus: "c.old" });
    await expect(deleteCorpus(store, "c")).rejects.toMatchObject(remaining(join(store, "c.old")));
    expect(await corpusNames(store)).toEqual(["c.old"]);
  },
);

test("deleting a corpus names the target of its link, and a stopped writer's folder", async () => {
  const { folder, store } = reparsed();
  const [target, stopped] = [join(folder, "elsewhere"), join(store, "_staging", "0000abcd-1-00")];
  renameSync(join(store, "c"), target);
  symlinkSync(target, join(store, "c"));
  const anHourAgo = new Date(Date.now() - 3_600_000);
  mkdirSync(stopped);
  utimesSync(stopped, anHourAgo, anHourAgo);
  await expect(deleteCorpus(store, "c")).rejects.toMatchObject(remaining(realpathSync(target), stopped));
});

test("a corpus of release 1.0 goes with the folder of its killed writer", async () => {
  const store = join(copyOf("test/fixtures/store-1-killed", scratch), "store");
  const lastWeek = new Date(Date.now() - 7 * 24 * 3_600_000);
  for (const name of readdirSync(join(store, "_staging")))
    utimesSync(join(store, "_staging", name), lastWeek, lastWeek);
  await deleteCorpus(store, "c");
  expect(Object.keys(filesIn(store))).toEqual(["framespan-store.json"]);
});

test("earlier parses take no documents of their own", async () => {
  const { input, store } = reparsed();
  await expect(indexerOf(parser)(input, store, { corpus: "c.old" })).rejects.toThrow(
    'the earlier parses of "c"',
  );
});

test("a document is deleted under the id that it had before its file moved", async () => {
  const { input, store } = reparsed();
  renameSync(join(input, "a.txt"), join(input, "moved.txt"));
  await indexerOf(later)(input, store);
  await deleteDocuments(store, "c", ["moved.txt"]);
  expect(await filesWith("boat", store)).toEqual([]);
  expect(await idsIn(store, "c.old")).toEqual(["b.txt"]);
});

test("a deletion names a sync tool's copy of a shard, and leaves it", async () => {
  const { store } = reparsed();
  const folder = join(store, "c/documents");
  const shard = join(folder, readdirSync(folder)[0]!);
  const copy = shard.replace(".parquet", " (conflicted copy).parquet");
  cpSync(shard, copy);
  await expect(deleteDocuments(store, "c", ["a.txt"])).rejects.toMatchObject(remaining(copy));
  expect(existsSync(copy)).toBe(true);
});
