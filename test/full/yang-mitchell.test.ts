import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { openBundle } from "../../src/host/open-bundle.js";
import { pinnedPython } from "../../src/training/python.js";
import { framespan, scratchFolder } from "../support/cli.js";
import { PROPBANK_FILES, RELEASE_FILES, VOCABULARY, writeFiles } from "../support/corpora.js";
import { expectSound, rolesOf } from "../support/documents.js";

const scratch = scratchFolder();
const at = (name: string) => join(scratch, name);
const encoder = writeFiles(at("encoder"), { "vocab.txt": VOCABULARY.join("\n") });
const env = { CUDA_VISIBLE_DEVICES: "", OMP_NUM_THREADS: "1" };
const RECIPE = ["--encoder", encoder, "--epochs", "12", "--relational-epochs", "30", "--frame-epochs", "30"];

beforeAll(async () => {
  execFileSync(await pinnedPython(console.warn), ["training/tests/tiny_encoder.py", encoder]);
});

/** Gives the dev scores of the bundle and of its three rows, and its parse of a sentence that it has not seen. */
async function trained(name: string, ...corpus: string[]) {
  const flags = ["train", "--system", "yang-mitchell", ...corpus, ...RECIPE, "--out", at(name)];
  const { code, stderr } = await framespan(flags, { env });
  expect(code, stderr).toBe(0);
  const bundles = await Promise.all(
    [".", "seq", "rel", "seq-rel"].map((row) => openBundle(join(at(name), row))),
  );
  expect(bundles[2]!.manifest.files).not.toEqual(bundles[3]!.manifest.files);
  const { stdout } = await framespan([
    "parse",
    "Omar sold a boat.",
    "--model",
    at(name),
    "--format",
    "jsonl",
  ]);
  expectSound(JSON.parse(stdout));
  const scores = bundles.flatMap(({ manifest }) => Object.entries(manifest.scores.dev!));
  return {
    document: JSON.parse(stdout),
    low: scores.filter(([, score]) => score < 95).map(([measure]) => measure),
  };
}

test("every network learns a tiny FrameNet, and the bundle parses raw text", async () => {
  const { document, low } = await trained("frames", "--framenet", writeFiles(at("framenet"), RELEASE_FILES));
  // Its targets are the default bundle's, which also takes "today" and "boat" for some.
  expect(low).toEqual(["targetF1", "fullF1GivenText", "candidatePrecision"]);
  expect(rolesOf(document, "Commerce_sell")).toEqual({ Seller: "Omar", Goods: "a boat" });
});

test("a PropBank bundle finds its own predicates, and eval scores it", async () => {
  const propBank = ["--propbank", writeFiles(at("propbank"), PROPBANK_FILES)];
  const { document, low } = await trained("propositions", ...propBank);
  expect(low).toEqual(["candidatePrecision"]);
  expect(rolesOf(document, "sell.01")).toEqual({ ARG0: "Omar", ARG1: "a boat" });
  const { stdout } = await framespan(["eval", ...propBank, "--model", at("propositions"), "--json"]);
  expect(JSON.parse(stdout).arguments).toMatchObject({ goldPoints: 40, f1: 1 });
});
