import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_BUNDLE, openBundle } from "../../src/host/open-bundle.js";
import { Parser } from "../../src/index.js";
import { sealBundle } from "../../src/training/seal-bundle.js";
import { scratchFolder } from "../support/cli.js";
import { writeFiles } from "../support/corpora.js";

const scratch = scratchFolder();
const { format, formatVersion, files, ...description } = JSON.parse(
  readFileSync(join(DEFAULT_BUNDLE, "manifest.json"), "utf8"),
);
const INVENTORY = JSON.stringify({ release: "1.7", frames: [], relations: [], units: [], wordForms: [] });
let count = 0;

async function bundle(changes = {}, laterFiles = {}) {
  const folder = writeFiles(join(scratch, String(count++)), { "inventory.json": INVENTORY });
  await sealBundle(folder, { ...description, name: "made", ...changes });
  return writeFiles(folder, laterFiles);
}

async function withoutInventory() {
  const folder = await bundle();
  rmSync(join(folder, "inventory.json"));
  return folder;
}

test.each([
  ["BUNDLE_MISSING", /a folder with a manifest.json.*there is none/, async () => join(scratch, "absent")],
  ["BUNDLE_DAMAGED", /inventory.json does not have the SHA-256/, () => bundle({}, { "inventory.json": "{" })],
  ["BUNDLE_DAMAGED", /inventory.json cannot be read/, withoutInventory],
  ["BUNDLE_DAMAGED", /manifest.json is not JSON/, () => bundle({}, { "manifest.json": "{" })],
  ["BUNDLE_DAMAGED", /decoding: expected object/, () => bundle({ decoding: 1 })],
  ["BUNDLE_DAMAGED", /maxFrame\b/, () => bundle({ decoding: { ...description.decoding, maxFrame: 1 } })],
  ["BUNDLE_DAMAGED", /does not list vocabulary.txt/, () => bundle()],
  [
    "BUNDLE_UNSUPPORTED",
    /is not a framespan bundle/,
    () => bundle({}, { "manifest.json": '{"name": "other"}' }),
  ],
  ["BUNDLE_UNSUPPORTED", /format version 3.*Upgrade/, () => bundle({ formatVersion: 3 })],
  ["BUNDLE_UNSUPPORTED", /for the system "constructor"/, () => bundle({ system: "constructor" })],
])("%s: %s", async (code, message, make) => {
  await expect(Parser.load({ model: await make() })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test("the id changes with what changes results, and not with the scores", async () => {
  const idOf = async (changes: object) => (await openBundle(await bundle(changes))).id;
  expect(await idOf({ scores: {} })).toBe(await idOf({ scores: { dev: { targetF1: 1 } } }));
  expect(await idOf({})).not.toBe(await idOf({ settings: { bestPaths: 1 } }));
});

test("the id does not depend on the order of the manifest's keys", async () => {
  const folder = await bundle({}, { "extra.txt": "" });
  await sealBundle(folder, { ...description, name: "made" });
  const { id } = await openBundle(folder);
  const reversed = (_: string, value: unknown) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"), reversed);
  writeFiles(folder, { "manifest.json": JSON.stringify(manifest) });
  expect((await openBundle(folder)).id).toBe(id);
});

const EARLIER_DEFAULT = "default@000000000000";

test("a lender that itself borrows from an earlier default is still found", async () => {
  const lender = await openBundle(await bundle({ name: "lender", lenders: { syntax: EARLIER_DEFAULT } }));
  expect(lender.id).not.toBe(lender.sealedId);
  const borrower = await openBundle(await bundle({ name: "borrower", lenders: { guide: lender.sealedId } }));
  expect(borrower.lenders.guide!.lenders.syntax!.folder).toBe(DEFAULT_BUNDLE);
});

test("the shipped bundle does not stand in for other frames, nor for a guide", async () => {
  for (const stage of ["frames", "guide"]) {
    const folder = await bundle({ name: "borrower", lenders: { [stage]: EARLIER_DEFAULT } });
    await expect(openBundle(folder)).rejects.toMatchObject({ code: "BUNDLE_MISSING" });
  }
});
