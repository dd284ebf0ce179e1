import { expect, test } from "vitest";
import { Parser } from "../../src/index.js";
import { rolesOf } from "../support/documents.js";

test("a format 1 bundle of the default system opens with its id, and parses", async () => {
  const parser = await Parser.load({ model: "test/fixtures/format-1/encoder-crf", workers: 1 });
  const document = await parser.parse("omar sold a boat.").finally(() => parser.close());
  expect(document.model).toBe("tiny@be4c64615f15");
  expect(rolesOf(document, "Commerce_sell")).toEqual({ Seller: "omar", Goods: "a boat" });
});
