import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { Parser } from "../../src/index.js";

// The fixture was trained on test/support/corpora.ts, and must never be made again: it stands for users' bundles.
// Its weights hold only while the features hash, and the conjuncts are numbered, as they did then.
test("a bundle of format 1 still opens and finds its arguments", async () => {
  const model = fileURLToPath(new URL("../fixtures/format-1/semafor", import.meta.url));
  const parser = await Parser.load({ model, workers: 1, device: "cpu" });
  const { sentences } = await parser
    .parse({ text: "today mia sold a lamp .", targets: [{ spans: [{ start: 10, end: 14 }] }] })
    .finally(() => parser.close());
  const [{ frame, arguments: found }] = sentences[0].frames;
  expect([frame, ...found.map(({ role, spans }) => `${role}: ${spans[0].text}`)]).toEqual([
    "Commerce_sell",
    "Time: today",
    "Seller: mia",
    "Goods: a lamp",
  ]);
});
