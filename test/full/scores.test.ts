import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openBundle } from "../../src/host/open-bundle.js";
import { framespan } from "../support/cli.js";
import { corpus, scoringFile } from "./data.js";

async function evaluate(flags: string[], env = {}) {
  return JSON.parse(
    (
      await framespan(["eval", "--framenet", corpus("framenet_v17"), "--json", "--device", "cpu", ...flags], {
        env,
      })
    ).stdout,
  );
}

test.each([[[]], [["--gold", scoringFile("gold.jsonl")]]])(
  "the scorer gives the official script's figures, with gold from %j",
  async (flags) => {
    const expected = JSON.parse(readFileSync(scoringFile("expected.json"), "utf8"), (_, value) =>
      typeof value === "number" ? expect.closeTo(value, 4) : value,
    );
    expect(await evaluate(["--predictions", scoringFile("predicted.jsonl"), ...flags])).toMatchObject(
      expected,
    );
  },
);

test("the shipped model has its manifest's dev score, and the batched float graphs are within 0.3 of it", async () => {
  const score = async (env = {}) => 100 * (await evaluate(["--given", "text"], env)).exact.full.f1;
  const { manifest } = await openBundle();
  const integer = await score();
  // Processors round 8-bit products' scales a little differently.
  expect(Math.abs(integer - manifest.scores.dev!.fullF1GivenText!)).toBeLessThan(0.3);
  expect(Math.abs(integer - (await score({ FRAMESPAN_GRAPHS: "float" })))).toBeLessThan(0.3);
});
