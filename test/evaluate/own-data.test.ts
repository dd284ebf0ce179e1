import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readGoldFile } from "../../src/annotations/read-gold.js";
import { framespan, jsonLines, scratchFolder } from "../support/cli.js";

const scratch = scratchFolder();
const TEXT = "Hello 😀.  Mia bought a bike. Tom sold a boat.";
const span = (text: string) => ({ start: TEXT.indexOf(text), end: TEXT.indexOf(text) + text.length, text });
const deal = (frame: string, target: string, roles: Record<string, string>) => ({
  frame,
  target: [span(target)],
  arguments: Object.entries(roles).map(([role, text]) => ({ role, spans: [span(text)] })),
});
const BUY = deal("Commerce_buy", "bought", { Buyer: "Mia", Goods: "a bike" });
const SELL = deal("Commerce_sell", "sold", { Seller: "Tom", Goods: "a boat" });

const document = (buy: object = BUY) => ({
  id: "d",
  text: TEXT,
  sentences: [
    { ...span("Hello 😀."), frames: [] },
    { ...span("Mia bought a bike."), frames: [buy] },
    { ...span("Tom sold a boat."), frames: [SELL] },
  ],
});

function saved(name: string, ...records: object[]): string {
  writeFileSync(join(scratch, name), records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  return join(scratch, name);
}

const gold = saved("gold.jsonl", document());
const evaluate = async (...flags: string[]) =>
  JSON.parse((await framespan(["eval", "--gold", gold, "--json", "--workers", "1", ...flags])).stdout);

test("a Document gives its sentences, with offsets of their own", async () => {
  const sentences = await readGoldFile(gold);
  expect(sentences.map(({ id, text }) => [id, text])).toEqual([
    ["d#1", "Hello 😀."],
    ["d#2", "Mia bought a bike."],
    ["d#3", "Tom sold a boat."],
  ]);
  expect(sentences[2].frames).toMatchObject([
    {
      target: [{ start: 4, end: 8 }],
      arguments: [{ spans: [{ start: 0, end: 3 }] }, { spans: [{ start: 9, end: 15 }] }],
    },
  ]);
});

test.each([
  [{ ...BUY, target: [{ ...span("bought"), text: "bought a" }] }, 'has the text "bought a", but its offsets'],
  [{ ...BUY, target: [{ start: 9, end: 9 }] }, "does not end after its start"],
  [{ ...BUY, target: [{ start: 9, end: 99 }] }, "ends after the text"],
  [deal("Commerce_buy", "bought", { Buyer: "Tom" }), "Commerce_buy that does not lie within one sentence"],
])("a slip in a correction is named: %j", async (instance, message) => {
  await expect(readGoldFile(saved("slip.jsonl", document(instance)))).rejects.toThrow(message);
});

test("eval scores the model on a corrected Document by frame and by role, and so too what it saves", async () => {
  const file = join(scratch, "saved.jsonl.gz");
  const direct = await evaluate("--given", "targets", "--by", "frame", "role", "--save-predictions", file);
  expect(direct.by.frame).toEqual(
    ["Commerce_buy", "Commerce_sell"].map((name) => ({ name, count: 1, precision: 1, recall: 1, f1: 1 })),
  );
  expect(direct.by.role).toContainEqual({
    name: "Commerce_sell.Seller",
    count: 1,
    precision: 1,
    recall: 1,
    f1: 1,
  });
  expect(jsonLines(gunzipSync(readFileSync(file)).toString()).map(Object.keys)).toEqual([
    ["id", "frames"],
    ["id", "frames"],
  ]);
  expect((await evaluate("--predictions", file)).exact).toEqual(direct.exact);
});

test("a whole Document of predictions is cut as the gold is, tested against another, and drawn", async () => {
  const worse = saved("worse.jsonl", {
    id: "d",
    frames: [deal("Commerce_buy", "bought", { Buyer: "Mia" }), SELL],
  });
  const figure = join(scratch, "figure.svg");
  const { exact, comparison } = await evaluate(
    "--predictions",
    gold,
    "--against",
    worse,
    "--by",
    "length",
    "--figure",
    figure,
  );
  expect(exact.full.f1).toBe(1);
  expect(comparison.exact.arguments).toMatchObject({ otherF1: 6 / 7, gain: expect.closeTo(1 / 7) });
  expect(readFileSync(figure, "utf8").match(/<polyline/g)).toHaveLength(2);
});

test("a role that the frame lacks gets a warning, and a figure of nothing an error", async () => {
  const typo = saved("typo.jsonl", document(deal("Commerce_buy", "bought", { Byer: "Mia" })));
  expect((await framespan(["eval", "--gold", typo, "--predictions", gold])).stderr).toContain(
    '"Commerce_buy.Byer"',
  );
  expect(await framespan(["eval", "--gold", gold, "--figure", join(scratch, "none.svg")])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Give either --by length or --by role-frequency"),
  });
});

test("--as-typed neither writes nor reads predictions that lack their text", async () => {
  for (const flag of ["--save-predictions", "--predictions"]) {
    const file = join(scratch, "saved.jsonl.gz");
    const { stderr } = await framespan(["eval", "--gold", gold, "--as-typed", flag, file]);
    expect(stderr).toContain("--as-typed moves the offsets");
  }
});
