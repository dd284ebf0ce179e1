import { spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { Parser } from "../../src/host/parser.js";
import { indexFiles } from "../../src/store/indexing/index-files.js";
import { compactCorpus } from "../../src/store/maintain.js";
import { Store } from "../../src/store/store.js";
import { MAIN, scratchFolder } from "../support/cli.js";
import { project, purchases, tablesOf, writeFiles } from "../support/store.js";

/** Called before each step that changes what a corpus's folder holds. */
const watcher = vi.hoisted(() => ({ onStep: (_path: string): void => {} }));

vi.mock("node:fs/promises", async (original) => {
  const real = await original<typeof import("node:fs/promises")>();
  // Of a shard's files, the steps on the first and the last stand for all.
  const watch = (path: string) =>
    /[/\\]c[/\\](documents|mentions|_\w+)[/\\]/.test(path) && watcher.onStep(path);
  return {
    ...real,
    link: async (from: string, to: string) => {
      watch(to);
      return real.link(from, to);
    },
    rm: async (path: string, options: object) => {
      watch(path);
      return real.rm(path, options);
    },
  };
});

const scratch = scratchFolder();
const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

const {
  folder,
  input,
  store: before,
} = project(scratch, { "a.csv": "text,n\nMia left.,1\nTom ran.,2\n", "b.txt": "Prices rose." });
const index = (store: string) => indexFiles(parser, [input], { store, corpus: "c", prune: true });

function copyOf(store: string, name: string): string {
  cpSync(store, join(folder, name), { recursive: true, filter: (path) => !path.includes("_staging") });
  return join(folder, name);
}

// The run under test copies a parse, replaces a document and removes one.
await index(before);
writeFiles(input, { "a.csv": "text,n\nMia left.,3\nTom ran.,2\n", "b.txt": "Prices fell." });

async function expectWhole(path: string): Promise<void> {
  const store = await Store.open(path);
  const corpus = await store.corpus("c");
  const ids = (await corpus.documents()).edges.map(({ node }) => node.documentId);
  const instances = (await corpus.instances()).edges.map(({ node }) => node.document.documentId);
  store.close();
  expect(new Set(instances)).toEqual(new Set(ids));
  expect(new Set(ids).size).toBe(corpus.documentCount);
}

test("a store that is left at any step opens, and a rerun ends as an unbroken run does", async () => {
  const unbroken = copyOf(before, "unbroken");
  const left: string[] = [];
  watcher.onStep = () => void left.push(copyOf(unbroken, `left-${left.length}`));
  await index(unbroken);
  await compactCorpus(unbroken, "c");
  watcher.onStep = () => {};
  const expected = await tablesOf(unbroken);
  expect(left.length).toBeGreaterThan(20);
  for (const store of left) {
    await expectWhole(store);
    await index(store);
    expect(await tablesOf(store)).toEqual(expected);
  }
});

test.each(["mentions", "_manifests"])(
  "a disk that fills while a commit writes to %s loses nothing",
  async (place) => {
    const store = copyOf(before, `full${place}`);
    watcher.onStep = (path) => {
      if (!path.includes(join("c", place))) return;
      watcher.onStep = () => {};
      throw Object.assign(new Error("ENOSPC: no space left on device"), { syscall: "link" });
    };
    await expect(index(store)).rejects.toMatchObject({
      code: "STORE_UNWRITABLE",
      message: expect.stringContaining("no space left"),
    });
    expect(await tablesOf(store)).toEqual(await tablesOf(before));
  },
);

test("the command goes on from where a refused write and a kill -9 left it", async () => {
  const own = project(scratch, { "a.jsonl": purchases(4) });
  const args = [
    MAIN,
    "index",
    own.input,
    "--store",
    own.store,
    ..."--corpus c --workers 1 --shard-seconds 0".split(" "),
  ];
  const refused = spawnSync("bash", ["-c", 'ulimit -f 4; exec "$@"', "bash", process.execPath, ...args], {
    encoding: "utf8",
  });
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: The store .* cannot be written/),
  });

  const dying = `import fs from "node:fs";
    const { link } = fs.promises;
    fs.promises.link = (from, to) => /tokens.0+3-/.test(to) ? process.kill(process.pid, "SIGKILL") : link(from, to);
    (await import("node:module")).syncBuiltinESMExports();`;
  const killed = spawnSync(process.execPath, [
    "--import",
    `data:text/javascript,${encodeURIComponent(dying)}`,
    ...args,
  ]);
  expect(killed.signal).toBe("SIGKILL");
  await expectWhole(own.store);

  expect(await indexFiles(parser, [own.input], { store: own.store, corpus: "c" })).toMatchObject({
    unchanged: 1,
    added: 3,
  });
  await indexFiles(parser, [own.input], { store: join(own.folder, "unbroken"), corpus: "c" });
  expect(await tablesOf(own.store)).toEqual(await tablesOf(join(own.folder, "unbroken")));
  expect(readdirSync(join(own.store, "_staging"))).toEqual([]);
});
