// The fixtures were written by release 1.0, and are never made again. `store-1-given` was indexed from the files beside
// it with the options below, and then from line.txt with `--sentences given`. `answers.json` is that release's answer.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { Parser } from "../../src/host/parser.js";
import { deleteCorpus } from "../../src/store/delete-corpus.js";
import { deleteDocuments } from "../../src/store/delete-documents.js";
import { verifyCorpus } from "../../src/store/health/verify.js";
import { compactCorpus } from "../../src/store/maintain.js";
import { corpusNames, expectManifest, formatManifest } from "../../src/store/manifest.js";
import { repairCorpus } from "../../src/store/repair/repair.js";
import { reparseCorpus } from "../../src/store/reparse/reparse.js";
import { versionName } from "../../src/store/shard-names.js";
import { Store } from "../../src/store/store.js";
import { framespan, scratchFolder } from "../support/cli.js";
import {
  copyOf,
  expectReleasedAnswers,
  filesIn,
  filesWith,
  idsIn,
  indexerOf,
  project,
  purchases,
  renamed,
  tablesOf,
  writeFiles,
} from "../support/store.js";

const GIVEN = "test/fixtures/store-1-given";
const OPTIONS = { pathFields: /(?<year>\d{4})\//, stringFields: ["code"] };

const scratch = scratchFolder();
const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());
const index = indexerOf(parser);

function firstRelease(fixture = GIVEN) {
  const folder = copyOf(fixture, scratch);
  return { folder, input: join(folder, "in"), store: join(folder, "store") };
}

const old = await tablesOf(join(GIVEN, "store"));

/** What this release makes of the fixture's files. */
const fresh = await (async () => {
  const { folder, input } = firstRelease();
  await index(input, join(folder, "fresh"), OPTIONS);
  await index(join(folder, "line.txt"), join(folder, "fresh"), { sentences: "given" });
  return tablesOf(join(folder, "fresh"));
})();

/** The targets of this document were given out of order, which release 1.0 did not record. */
const withoutUnordered = (tables: typeof fresh) => ({
  ...tables,
  documents: tables.documents.map((row) => (row.document_id === "unordered" ? { ...row, given: null } : row)),
});

async function summaryOf(path: string) {
  const store = await Store.open(path);
  const { model, documentCount } = await store.corpus("c").finally(() => store.close());
  return { model, documentCount };
}

test("a store of release 1.0 gives that release's answers, and still does when it is compacted", async () => {
  const { store } = firstRelease();
  await expectReleasedAnswers(store, GIVEN, 4);

  await deleteDocuments(store, "c", ["2023/Mia.txt"]);
  expect((await tablesOf(store)).tokens).toEqual(
    old.tokens.filter((row) => row.document_id !== "2023/Mia.txt"),
  );
  expect(await filesWith("Prices rose", store)).toEqual([]);
  expect(JSON.parse(readFileSync(join(store, "framespan-store.json"), "utf8")).formatVersion).toBe(1);
});

test("the same index command parses the stored texts again, keeps what was given, and keeps the old parses", async () => {
  const { input, store } = firstRelease();
  const { notes, ...summary } = await index(input, store, OPTIONS);
  expect(summary).toMatchObject({ added: 0, replaced: 0, unchanged: 13, removed: 0, failed: 0 });
  expect(notes.slice(1)).toEqual([
    expect.stringMatching(/stored texts are parsed again by default@.*documents: 14/),
    expect.stringContaining('store delete --all --corpus "c.old"'),
  ]);
  expect(withoutUnordered(await tablesOf(store))).toEqual(withoutUnordered(fresh));
  expect(await tablesOf(store, "c.old")).toEqual(old);
  const { stderr } = await framespan(["query", "names", "--store", store, "--corpus", "c.old"]);
  expect(stderr).toContain('the earlier parses of "c", so ask that corpus');
  expect(await index(input, store, OPTIONS)).toMatchObject({ sentences: 0 });
  expect(JSON.parse(readFileSync(join(store, "framespan-store.json"), "utf8")).formatVersion).toBe(2);

  await deleteDocuments(store, "c", ["2023/Mia.txt"]);
  expect(await filesWith("Prices rose", store)).toEqual([]);
  expect(await idsIn(store, "c.old")).toHaveLength(13);
  await deleteCorpus(store, "c.old");
  expect(await corpusNames(store)).toEqual(["c"]);
});

test("a run that would lose data stops before the upgrade", async () => {
  const { input, store } = firstRelease();
  await expect(index(input, store)).rejects.toThrow("--path-fields");
  expect(filesIn(store)).toEqual(filesIn(join(GIVEN, "store")));
});

test("a damaged table of release 1.0 is parsed again with all the rest, so that two parsers do not mix", async () => {
  const { store } = firstRelease();
  const file = Object.keys(filesIn(store)).find((path) => path.includes("arguments"))!;
  writeFileSync(join(store, file), readFileSync(join(store, file)).fill(0xff, 4, 400));
  expect(await verifyCorpus(store, "c")).toEqual([expect.stringMatching(/^arguments.*cannot be decoded/)]);
  await expect(compactCorpus(store, "c")).rejects.toMatchObject({ code: "STORE_DAMAGED" });
  expect(await repairCorpus(parser, { store, corpus: "c" })).toMatchObject({
    lost: [],
    unnamed: 0,
    earlier: "c.old",
  });
  expect(withoutUnordered(await tablesOf(store))).toEqual(withoutUnordered(fresh));
});

test.each([
  ["a count", '"documents": 8', '"documents": 9'],
  ["a name", '"000000000002-', '"000000000002-0'],
])("a manifest of release 1.0 with %s changed costs no shard", async (_, written, changed) => {
  const { store } = firstRelease();
  const manifest = join(store, "c/_manifests/000000000005.json");
  writeFileSync(manifest, readFileSync(manifest, "utf8").replace(written, changed));
  expect(await repairCorpus(parser, { store, corpus: "c" })).toMatchObject({
    ...{ lost: [], unnamed: 0, sentences: 0 },
    setAside: expect.stringContaining("_set-aside"),
  });
  expect(await tablesOf(store)).toEqual(old);
});

test("what a killed writer of release 1.0 left is cleared away only while its staging folder proves it", async () => {
  const { store } = firstRelease("test/fixtures/store-1-killed");
  const unproved = copyOf(store, scratch);
  expect(await summaryOf(store)).toMatchObject({ documentCount: 1 });
  await compactCorpus(store, "c");
  expect(await idsIn(store)).toEqual(["a"]);

  for (const path of Object.keys(filesIn(unproved)).filter((name) => name.startsWith("_staging")))
    writeFileSync(join(unproved, path), "");
  await expect(compactCorpus(unproved, "c")).rejects.toMatchObject({ code: "STORE_DAMAGED" });
  expect(await idsIn(unproved)).toEqual(["a", "b"]);
});

test("a reparse that is cut short is unseen, goes on where it was, and takes in what changed meanwhile", async () => {
  const { folder, input, store } = project(scratch, { "a.jsonl": purchases(4) });
  await index(input, store);
  const later = renamed(parser, "mine@000000000002");
  const stop = ({ sentences }: { sentences: number }) => {
    if (sentences === 4) throw new Error("Cut short");
  };
  await expect(
    reparseCorpus(later, { store, corpus: "c", shardSeconds: 0, onProgress: stop }),
  ).rejects.toThrow("Cut short");
  expect(await summaryOf(store)).toEqual({ model: parser.model, documentCount: 4 });

  await deleteDocuments(store, "c", ["0"]);
  expect(await filesWith("bought 2 bikes", store)).toEqual([]);
  writeFiles(input, { "a.jsonl": purchases(4).replace(/.*\n/, "").replace("3 bikes", "3 boats") });
  await index(input, store);
  expect(await reparseCorpus(later, { store, corpus: "c" })).toEqual({
    documents: 3,
    sentences: 2,
    earlier: "c.old",
  });
  await indexerOf(later)(input, join(folder, "fresh"));
  expect(await tablesOf(store)).toEqual(await tablesOf(join(folder, "fresh")));
  expect(await reparseCorpus(later, { store, corpus: "c" })).toEqual({
    documents: 0,
    sentences: 0,
    earlier: null,
  });

  await expect(index(input, store)).rejects.toMatchObject({ code: "MODEL_MISMATCH" });
  const newest = indexerOf(renamed(parser, "mine@000000000003"));
  await Promise.all([newest(input, store), newest(input, store)]);
  expect(await summaryOf(store)).toEqual({ model: "mine@000000000003", documentCount: 3 });
  expect(await corpusNames(store)).toEqual(["c", "c.old", "c.old-2"]);
});

test("a model that cannot parse a stored document leaves the corpus as it was", async () => {
  const { store } = firstRelease();
  const model = "test/fixtures/format-1/encoder-crf";
  const { code, stderr } = await framespan([
    "store",
    "reparse",
    "--store",
    store,
    "--corpus",
    "c",
    "--model",
    model,
    "--workers",
    "1",
  ]);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/stays as it was. The document "unordered".*"Quitting"/),
  ]);
  expect(await tablesOf(store)).toEqual(old);
});

test("a corpus of an earlier pipeline is parsed again, and one of a later pipeline or format is refused", async () => {
  const { input, store } = project(scratch, { "a.txt": "Go." });
  await index(input, store);
  async function restamp(keys: object): Promise<void> {
    const manifest = await expectManifest(store, "c");
    writeFileSync(
      join(store, "c/_manifests", `${versionName(manifest.version)}.json`),
      formatManifest({ ...manifest, ...keys }),
    );
  }
  await restamp({ pipeline: 1 });
  expect(await index(input, store)).toMatchObject({ unchanged: 1, sentences: 1 });
  await restamp({ pipeline: 1000 });
  await expect(index(input, store)).rejects.toThrow("a later release");
  await restamp({ formatVersion: 1000 });
  await expect(repairCorpus(parser, { store, corpus: "c" })).rejects.toMatchObject({
    code: "STORE_UNSUPPORTED",
  });
});

test("reparse keeps a corpus's decoder, unless it is given another decoder or model", async () => {
  const viterbi = await Parser.load({ workers: 1, decoder: "viterbi" });
  const { input, store } = project(scratch, { "a.txt": "Mia bought a bike." });
  onTestFinished(() => viterbi.close());
  await indexerOf(renamed(viterbi, "default@000000000001"))(input, store);
  const reparsed = async (...flags: string[]) => {
    await framespan(["store", "reparse", "--store", store, "--corpus", "c", "--workers", "1", ...flags]);
    return expectManifest(store, "c");
  };
  expect(await reparsed()).toMatchObject({ model: parser.model, decoder: "viterbi" });
  expect(await reparsed("--decoder", "joint")).toMatchObject({ decoder: "joint" });
  await reparseCorpus(renamed(viterbi, "mine@000000000001"), { store, corpus: "c" });
  expect(await reparsed()).toMatchObject({ model: parser.model, decoder: "joint" });
});
