import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rebuild } from "../../src/experiments/rebuild.js";
import { corpus } from "./data.js";

test("the papers' page and its figures are what the committed predictions give", async () => {
  const files = await rebuild(corpus("framenet_v15"), corpus("propbank-ewt"));
  expect(files.size).toBe(3);
  for (const [path, content] of files) expect(readFileSync(path, "utf8"), path).toBe(content);
});
