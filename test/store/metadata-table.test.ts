import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Parser } from "../../src/index.js";
import { joinMetadata } from "../../src/store/index.js";
import { framespan, scratchFolder } from "../support/cli.js";
import { NEWS } from "../support/news.js";
import { copyOf, FORMAT_1_STORE, indexerOf, project, tablesOf, writeFiles } from "../support/store.js";
import { writtenStore } from "../support/written-parses.js";

const scratch = scratchFolder();
const { folder, input, store, parser } = await writtenStore(scratch, NEWS);
writeFiles(folder, {
  "speakers.csv": "Speaker;born;party\nAsh;1913;Whig\nBeech;1946;\nOak;1900;\n",
  "doubled.csv": "speaker,born\nAsh,1913\nAsh,1914\n",
  "pages.jsonl": '{"pages": 3, "size": "middling"}\n',
  "pages.csv": "length,size\n02,short\n10,long\n",
});
const index = indexerOf(parser);
const table = { metadata: join(folder, "speakers.csv"), on: "speaker" };

async function valuesOf(wanted: string, path = store, corpus = "c"): Promise<string[]> {
  const rows = (await tablesOf(path, corpus)).metadata.filter(({ field }) => field === wanted);
  return rows.map(({ document_id, type, value }) => `${document_id} ${type} ${value}`);
}

test("a second table adds its fields with no parsing, says what matches nothing, and is not lost unasked", async () => {
  const { notes, ...summary } = await index(input, store, table);
  expect(summary).toMatchObject({ replaced: 3, unchanged: 1, sentences: 0 });
  expect(await valuesOf("born")).toEqual(["a number 1913", "b number 1913", "c number 1946"]);
  expect(notes).toEqual([
    expect.stringMatching(/match no document \(1\): "Oak"/),
    expect.stringMatching(/have no row .* \(1\): "Cedar"/),
    expect.stringMatching(/keep their own values .* "party"/),
  ]);
  expect(await index(input, store, table)).toMatchObject({ unchanged: 4 });
  await expect(index(input, store)).rejects.toThrow(/would lose the field "born"/);

  writeFiles(folder, { "speakers.csv": "speaker,born\nAsh,1912\nBeech,\n" });
  expect(await joinMetadata({ store, corpus: "c", ...table })).toBe(3);
  expect(await valuesOf("born")).toEqual(["a number 1912", "b number 1912"]);
});

test("a table's date replaces a file's own, which does not come back unasked", async () => {
  const page = (words: string) => `---\ndate: 2026-12-31\n---\n${words}`;
  const { input, store } = project(scratch, { "a.md": page("Go."), "b.md": page("Sit.") });
  const metadata = join(project(scratch, { "m.csv": "id,Date\na.md,2023-03-14\nb.md,\n" }).input, "m.csv");
  const real = await Parser.load({ workers: 1 });
  onTestFinished(() => real.close());
  const index = indexerOf(real);
  const dates = async () => (await tablesOf(store)).metadata.map(({ value }) => value);
  await index(input, store);
  await joinMetadata({ store, corpus: "c", metadata, on: "id" });
  expect(await dates()).toEqual(["2023-03-14", "2026-12-31"]);
  expect(await index(input, store, { metadata, on: "id" })).toMatchObject({ unchanged: 2 });

  writeFiles(input, { "a.md": page("Run.") });
  await expect(index(input, store)).rejects.toThrow(/would lose the field "Date"/);
  await index(input, store, { keep: true });
  expect(await dates()).toEqual(["2023-03-14", "2026-12-31"]);
  renameSync(join(input, "a.md"), join(input, "a2.md"));
  await index(input, store, { keep: true });
  expect(await dates()).toEqual(["2023-03-14", "2026-12-31"]);
  const { notes } = await index(input, store, { prune: true });
  expect(notes).toEqual([expect.stringMatching(/a2.md lose the field "Date"/)]);
  expect(await dates()).toEqual(["2026-12-31", "2026-12-31"]);
});

test("a corpus of release 1.0 takes a table once it is parsed again, by a number under another name", async () => {
  const old = copyOf(FORMAT_1_STORE, scratch);
  const options = { store: old, corpus: "reports", metadata: join(folder, "pages.csv"), on: "pages=length" };
  await expect(joinMetadata(options)).rejects.toMatchObject({ code: "REPARSE_NEEDED" });
  expect((await framespan(["store", "reparse", "--store", old, "--corpus", "reports"])).code).toBe(0);
  const { instances } = await tablesOf(old, "reports");
  await joinMetadata(options);
  expect(await valuesOf("size", old, "reports")).toEqual(["a text short", "b text long"]);
  await joinMetadata({ store: old, corpus: "reports", metadata: join(folder, "pages.jsonl"), on: "pages" });
  expect(await valuesOf("size", old, "reports")).toContain("c text middling");
  expect((await tablesOf(old, "reports")).instances).toEqual(instances);
});

test.each([
  [{ on: "nobody" }, /Name one of those with --on/],
  [{ on: "author=speaker" }, /No document has the field "author"/],
  [{ metadata: join(folder, "doubled.csv") }, /two different rows for "Ash"/],
])("%j is refused with its cause", async (options, message) => {
  await expect(joinMetadata({ store, corpus: "c", ...table, ...options })).rejects.toThrow(message);
});
