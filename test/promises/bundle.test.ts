import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { DEFAULT_BUNDLE, openBundle } from "../../src/host/open-bundle.js";
import { Parser } from "../../src/index.js";
import type { Inventory } from "../../src/lexicon/inventory.js";
import { sha256 } from "../../src/sha256.js";
import { sealBundle } from "../../src/training/seal-bundle.js";
import { scratchFolder } from "../support/cli.js";
import { rolesOf } from "../support/documents.js";
import { copyOf } from "../support/store.js";

const scratch = scratchFolder();

/**
 * Release 1.0 trained it on FrameNet's inventory and the sentences of test/support/corpora.ts. It borrows that release's
 * frames. Its inventory is kept gzipped to save 3 MB, and its own checksum shows that the bytes are the same.
 */
const BORROWER = copyOf("test/fixtures/format-1/semafor-borrower", scratch);
writeFileSync(
  join(BORROWER, "inventory.json"),
  gunzipSync(readFileSync(join(BORROWER, "inventory.json.gz"))),
);
rmSync(join(BORROWER, "inventory.json.gz"));

const readJson = (folder: string, name: string) => JSON.parse(readFileSync(join(folder, name), "utf8"));

/** The borrower with another inventory, and with lenders that are sure not to be the shipped bundle. */
async function borrowerWith(change: (inventory: Inventory) => Partial<Inventory>): Promise<string> {
  const folder = copyOf(BORROWER, scratch);
  const inventory = readJson(folder, "inventory.json");
  writeFileSync(join(folder, "inventory.json"), JSON.stringify({ ...inventory, ...change(inventory) }));
  const { format, formatVersion, files, ...description } = readJson(folder, "manifest.json");
  const earlier = "default@000000000000";
  await sealBundle(folder, {
    ...description,
    lenders: { syntax: earlier, targets: earlier, frames: earlier },
  });
  return folder;
}

async function saleBy(model: string) {
  const parser = await Parser.load({ model, workers: 1 });
  const document = await parser.parse("mia sold a lamp .").finally(() => parser.close());
  const sale = document.sentences[0]!.frames.find(({ frame }) => frame === "Commerce_sell");
  return { unit: sale?.lexicalUnit, ...rolesOf(document, "Commerce_sell") };
}

test("a format 1 bundle of the default system opens with its id, and parses", async () => {
  const parser = await Parser.load({ model: "test/fixtures/format-1/encoder-crf", workers: 1 });
  const document = await parser.parse("omar sold a boat.").finally(() => parser.close());
  expect(document.model).toBe("tiny@be4c64615f15");
  expect(rolesOf(document, "Commerce_sell")).toEqual({ Seller: "omar", Goods: "a boat" });
});

test("the shipped bundle numbers frames and lexical units as that of release 1.0 did", () => {
  const { frames, units }: Inventory = readJson(DEFAULT_BUNDLE, "inventory.json");
  const hashOf = (names: string[]) => sha256(names.join("\n")).slice(0, 16);
  expect({
    frames: hashOf(frames.map(({ name }) => name)),
    units: hashOf(units.slice(0, 13_631).map(({ frame, name }) => `${frame} ${name}`)),
  }).toEqual({ frames: "d24c23f3f19aeed1", units: "5b31953806abee56" });
});

test("a bundle that borrows the frames of release 1.0 opens and parses", async () => {
  expect(await saleBy(BORROWER)).toEqual({ unit: "sell.v", Seller: "mia", Goods: "a lamp" });
});

test("a lender may have more lexical units than its borrower, which then names none of those", async () => {
  const model = await borrowerWith(({ units }) => ({ units: units.slice(0, 100) }));
  expect(await saleBy(model)).toEqual({ unit: null, Seller: "mia", Goods: "a lamp" });
});

test.each<[string, (inventory: Inventory) => Partial<Inventory>]>([
  ["frames in another order", ({ frames }) => ({ frames: frames.toReversed() })],
  ["a frame fewer", ({ frames }) => ({ frames: frames.slice(0, -1) })],
  ["a unit fewer at the start", ({ units }) => ({ units: units.slice(1) })],
])("the shipped bundle lends no frames to a bundle with %s", async (_, change) => {
  await expect(openBundle(await borrowerWith(change))).rejects.toMatchObject({ code: "BUNDLE_MISSING" });
});
