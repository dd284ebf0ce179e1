import { afterAll, expect, test } from "vitest";
import { type Document, type Input, Parser } from "../../src/index.js";
import { collect } from "../support/cli.js";
import { expectSound, instancesOf, rolesOf } from "../support/documents.js";

const parser = await Parser.load({ workers: 2 });
afterAll(() => parser.close());

const TEXT = "Mia bought a bike.";
const BOUGHT = { start: 4, end: 10 };

test("gives the Document of the contract", async () => {
  const document = await parser.parse(TEXT);
  expect(document).toMatchObject({
    id: "1",
    text: TEXT,
    metadata: {},
    model: expect.stringMatching(/^default@[0-9a-f]{12}$/),
  });
  expect(document.sentences).toMatchObject([{ start: 0, end: 18, text: TEXT }]);
  expect(document.sentences[0]!.tokens[1]).toEqual({
    ...BOUGHT,
    text: "bought",
    lemma: "buy",
    tag: "VERB",
    head: null,
    relation: "root",
  });
  const confidence = expect.toSatisfy((value) => value > 0.7 && value <= 1);
  expect(instancesOf(document)[0]).toEqual({
    frame: "Commerce_buy",
    lexicalUnit: "buy.v",
    confidence,
    target: [{ ...BOUGHT, text: "bought" }],
    arguments: [
      {
        role: "Buyer",
        coreType: "Core",
        confidence,
        spans: [{ start: 0, end: 3, text: "Mia" }],
        head: { start: 0, end: 3, text: "Mia", lemma: "Mia" },
        fillers: [{ start: 0, end: 3, text: "Mia", name: "Mia", entity: 0 }],
      },
      {
        role: "Goods",
        coreType: "Core",
        confidence,
        spans: [{ start: 11, end: 17, text: "a bike" }],
        head: { start: 13, end: 17, text: "bike", lemma: "bike" },
        fillers: [{ start: 11, end: 17, text: "a bike", name: "bike", entity: null }],
      },
    ],
    negated: false,
    modal: null,
    voice: "active",
    happened: confidence,
    cue: null,
  });
});

test("reads negation, modality, voice and head lemmas off the tree", async () => {
  const document = await parser.parse("The old houses cannot be sold.");
  expect(instancesOf(document).find(({ frame }) => frame === "Commerce_sell")).toMatchObject({
    negated: true,
    modal: "can",
    voice: "passive",
    arguments: [{ role: "Goods", head: { text: "houses", lemma: "house" } }],
  });
});

test("analyses exactly the given targets, in their order, with their spans and frames", async () => {
  const targets = [
    { spans: [{ start: 12, end: 16 }] },
    { spans: [BOUGHT], frame: "Getting" },
    { spans: [{ start: 0, end: 3 }] },
  ];
  const document = await parser.parse({ text: TEXT, targets }, { minConfidence: 0.5 });
  expect(instancesOf(document)).toMatchObject([
    { frame: "Vehicle", target: [{ start: 12, end: 16, text: " bik" }] },
    { frame: "Getting", lexicalUnit: null, confidence: 1 },
    { lexicalUnit: null, target: [{ text: "Mia" }] },
  ]);
  expect(rolesOf(document, "Getting")).toEqual({ Recipient: "Mia", Theme: "a bike" });
  expect(instancesOf(await parser.parse({ text: TEXT, targets: [] }))).toEqual([]);
});

test("answers for every one of many given targets in a sentence of several windows", async () => {
  const text = "she sold it and ".repeat(100);
  const targets = Array.from({ length: 200 }, (_, index) => ({
    spans: [{ start: 16 * (index % 100) + 4, end: 16 * (index % 100) + 8 }],
  }));
  const document = await parser.parse({ text, targets });
  expectSound(document);
  expect(instancesOf(document).map(({ frame, target }) => [frame, target[0]!.start])).toEqual(
    targets.map(({ spans }) => ["Commerce_sell", spans[0]!.start]),
  );
});

test("keeps given tokens, sentences, ids and metadata", async () => {
  const tokens = [
    { start: 0, end: 8 },
    { start: 9, end: 13 },
    { start: 13, end: 14 },
    { start: 15, end: 18 },
  ];
  const document = await parser.parse(
    { id: 7, text: "New York fell. Why", tokens, year: 1776 },
    { sentences: "given" },
  );
  expect(document).toMatchObject({ id: "7", metadata: { year: 1776 }, sentences: [{ tokens }] });
});

test("minConfidence only leaves things out, and alternatives are the other frames, likeliest first", async () => {
  const text = "She runs a small firm and takes the train to work.";
  const all = instancesOf(await parser.parse(text));
  const isSure = ({ confidence }: { confidence: number }) => confidence >= 0.8;
  const sure = instancesOf(await parser.parse(text, { minConfidence: 0.8 }));
  expect(sure).not.toEqual(all);
  expect(sure).toEqual(
    all.filter(isSure).map((instance) => ({ ...instance, arguments: instance.arguments.filter(isSure) })),
  );

  const runs = instancesOf(
    await parser.parse({ text, targets: [{ spans: [{ start: 4, end: 8 }] }] }, { alternatives: 3 }),
  )[0]!;
  const confidences = runs.alternatives!.map(({ confidence }) => confidence);
  expect(new Set([runs, ...runs.alternatives!].map(({ frame }) => frame)).size).toBe(4);
  expect(confidences).toEqual(confidences.toSorted((left, right) => right - left));
  expect(confidences.reduce((total, confidence) => total + confidence, runs.confidence)).toBeLessThan(1.001);
});

test("a sentence's result does not depend on what is parsed before it, after it or beside it", async () => {
  const text = `Prices rose in the long, hot summer. ${TEXT} Tom sold his car. Nobody objected. `.repeat(3);
  // Only fillers and entities are meant to look at earlier sentences.
  const options = { entities: false };
  const [, together] = (await collect(parser.parseMany(["Rain fell.", text, TEXT], options))) as Document[];
  expect(together!.sentences).toHaveLength(12);
  for (const sentence of together!.sentences) {
    // The spaces give it the same offsets.
    const alone = await parser.parse(" ".repeat(sentence.start) + sentence.text, options);
    expect(alone.sentences).toEqual([sentence]);
  }
});

test("parseMany keeps the order, and puts an error in a bad record's place", async () => {
  const results = await collect(
    parser.parseMany([`${TEXT} `.repeat(20), { id: "bad" } as Input, null as never, "Tom left."]),
  );
  expect(results.map((result) => [result.id, "error" in result && result.error.code])).toEqual([
    ["1", false],
    ["bad", "INVALID_INPUT"],
    ["3", "INVALID_INPUT"],
    ["4", false],
  ]);
});

test.each([
  [
    { targets: [{ spans: [{ start: 4, end: 99 }] }] },
    "INVALID_INPUT",
    "targets[0].spans[0] (4 to 99) is outside the text, whose length is 18",
  ],
  [{ targets: [{ spans: [{ start: 3, end: 4 }] }] }, "INVALID_INPUT", "targets[0] covers no token"],
  [{ targets: [{ spans: [] }] }, "INVALID_INPUT", "targets[0].spans: expected at least one span"],
  [
    { targets: [{ spans: [BOUGHT], frame: "commerce buy" }] },
    "UNKNOWN_FRAME",
    'Did you mean "Commerce_buy"?',
  ],
  [{ tokens: [BOUGHT, { start: 0, end: 3 }] }, "INVALID_INPUT", "tokens[1] starts before"],
  [{ text: "🎉", tokens: [{ start: 0, end: 1 }] }, "INVALID_INPUT", "cuts a character in two"],
  [{ text: "a".repeat(10_000_001) }, "INPUT_TOO_LARGE", "at most 10,000,000 characters"],
])("refuses bad input with its cause: %#", async (record, code, message) => {
  await expect(parser.parse({ text: TEXT, ...record })).rejects.toMatchObject({
    code,
    message: expect.stringContaining(message),
  });
});

test("refuses a given sentence past the limit, and stops when its signal is aborted", async () => {
  await expect(parser.parse("a ".repeat(20_001), { sentences: "given" })).rejects.toMatchObject({
    code: "INPUT_TOO_LARGE",
  });
  const leaving = new AbortController();
  const parsing = parser.parse(`${TEXT} `.repeat(1000), { signal: leaving.signal });
  leaving.abort(new Error("gone"));
  await expect(parsing).rejects.toThrow("gone");
});

test("closing rejects a call that waits for its next input, and all later calls", async () => {
  const own = await Parser.load({ workers: 1 });
  async function* stalled() {
    yield TEXT;
    await new Promise(() => {});
  }
  const results = own.parseMany(stalled());
  await results.next();
  const outcomes = await Promise.allSettled([results.next(), own.close(), own.parse("")]);
  expect(outcomes).toMatchObject([
    { reason: { code: "PARSER_CLOSED" } },
    { status: "fulfilled" },
    { reason: { code: "PARSER_CLOSED" } },
  ]);
});

test("refuses an unknown or a bad option", async () => {
  await expect(Parser.load({ workers: 0 })).rejects.toMatchObject({ code: "INVALID_OPTION" });
  await expect(parser.parse(TEXT, { minconfidence: 1 } as object)).rejects.toThrow(/minconfidence/);
});
