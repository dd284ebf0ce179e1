import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { Parser } from "../../src/index.js";
import { rolesOf } from "../support/documents.js";

// The fixture was trained on test/support/corpora.ts, and must never be made again: it stands for users' bundles.
test("a JointAll bundle of format 1 still opens and parses raw text", async () => {
  const model = fileURLToPath(new URL("../fixtures/format-1/yang-mitchell", import.meta.url));
  const parser = await Parser.load({ model, workers: 1, device: "cpu" });
  const document = await parser.parse("Omar sold a boat.").finally(() => parser.close());
  expect(rolesOf(document, "Commerce_sell")).toEqual({ Seller: "Omar", Goods: "a boat" });
});
