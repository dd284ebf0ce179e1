import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { framespan, scratchFolder } from "../support/cli.js";
import { RELEASE_FILES, writeFiles } from "../support/corpora.js";

const scratch = scratchFolder();
const framenet = writeFiles(join(scratch, "framenet"), RELEASE_FILES);
const train = (name: string, ...flags: string[]) =>
  framespan(
    ["train", "--system", "semafor", "--framenet", framenet, "--out", join(scratch, name), ...flags],
    {
      env: { XDG_CACHE_HOME: scratch },
    },
  );
const manifestOf = (name: string) => JSON.parse(readFileSync(join(scratch, name, "manifest.json"), "utf8"));
const QUICK = ["--l2", "1e-4", "--epochs", "8"];

beforeAll(async () => {
  expect(await train("guided", "--exemplars", "guide", "--hierarchy", ...QUICK)).toMatchObject({ code: 0 });
});

test("it learns, and eval gives its bundle the score that training saw on dev", async () => {
  const model = join(scratch, "guided");
  const { stdout } = await framespan([
    "eval",
    "--framenet",
    framenet,
    "--model",
    model,
    "--given",
    "frames",
    "--json",
    "--workers",
    "1",
  ]);
  const { argumentF1GivenFrames } = manifestOf("guided").scores.dev;
  expect(argumentF1GivenFrames).toBeGreaterThan(90);
  expect(100 * JSON.parse(stdout).exact.arguments.f1).toBeCloseTo(argumentF1GivenFrames, 1);
});

test("on raw text it takes syntax and targets from the default bundle, and frames from the one named", async () => {
  const flags = ["--exemplars", "augmented", "--frames-from", join(scratch, "guided"), ...QUICK];
  expect(await train("borrower", ...flags)).toMatchObject({ code: 0 });
  expect(manifestOf("borrower").lenders).toEqual({
    syntax: expect.stringMatching(/^default@/),
    targets: expect.stringMatching(/^default@/),
    frames: expect.stringMatching(/^guided@/),
  });
  const { stdout } = await framespan([
    "parse",
    "--model",
    join(scratch, "borrower"),
    "--format",
    "jsonl",
    "--workers",
    "1",
    "Lena sold a horse.",
  ]);
  expect(JSON.parse(stdout).sentences[0].frames).toContainEqual(
    expect.objectContaining({
      frame: "Commerce_sell",
      arguments: [
        expect.objectContaining({ role: "Seller", spans: [{ start: 0, end: 4, text: "Lena" }] }),
        expect.objectContaining({ role: "Goods", spans: [{ start: 10, end: 17, text: "a horse" }] }),
      ],
    }),
  );
});

test("the same seed gives the same weights", async () => {
  await train("again", "--exemplars", "guide", "--hierarchy", ...QUICK);
  expect(manifestOf("again").files).toEqual(manifestOf("guided").files);
});

test.each([
  [
    ["--frames-from", "models/default"],
    "Expected --frames-from to be a bundle with the frames of this FrameNet 1.7",
  ],
  [["--propbank-guide", "models/default"], "Expected --propbank-guide to be a bundle of PropBank"],
  [["--name", ""], "Expected --name to be a name"],
  [["--l2", "1e-4,much"], "Expected a number from 0 to 1"],
])("%j is refused before any work", async (flags, message) => {
  expect(await train("refused", ...flags)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(scratch, "refused"))).toBe(false);
});

test("a lender that the bundle would not find is refused", async () => {
  const { stderr } = await train(join("elsewhere", "bundle"), "--frames-from", join(scratch, "guided"));
  expect(stderr).toContain("looks for its lenders beside it");
});
