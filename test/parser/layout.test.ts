// The cases are model-written and model-labelled.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { type Document, Parser } from "../../src/index.js";
import { type Case, faultsOf } from "../support/cases.js";
import { jsonLines } from "../support/cli.js";
import { expectSound, instancesOf, rolesOf } from "../support/documents.js";

const FOLDER = "test/fixtures/layout";
const CASES: Case[] = readdirSync(FOLDER).flatMap((name) =>
  jsonLines(readFileSync(`${FOLDER}/${name}`, "utf8")),
);

const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

const targetsOf = (document: Document) =>
  document.sentences.flatMap(({ frames, predicates }) =>
    [...frames, ...predicates].flatMap(({ target }) => target.map(({ text }) => text)),
  );

// Those of sentences need no model, and are in test/text/sentences.test.ts.
test.each(CASES.filter(({ sentences }) => !sentences))("$kind: $text", async (each) => {
  const document = await parser.parse(each.text);
  expect(faultsOf(each, document)).toEqual([]);
  expectSound(document);
});

test.each([
  "example.net/war/attack",
  "https://example.org/kill?buy=1",
  "attack@example.org",
  "@attack",
  "/var/war/attack",
])("the address %s is one token, which may fill a role but is no target", async (address) => {
  const document = await parser.parse(`She sent it to ${address}.`);
  expect(document.sentences[0]!.tokens.at(-2)!.text).toBe(address);
  expect(targetsOf(document)).not.toContain(address);
  expect(Object.values(rolesOf(document, "Sending")!)).toContain(`to ${address}`);
});

test("markup changes nothing that is said of the words", async () => {
  const wordsOf = async (text: string) => {
    const [{ tokens, frames }] = (await parser.parse(text)).sentences as [Document["sentences"][0]];
    const words = tokens.filter((token) => /^[a-z]+$/i.test(token.text));
    return [
      words.map(({ lemma, head, relation }) => [lemma, relation, tokens[head ?? -1]?.text]),
      frames.map(({ frame, confidence }) => [frame, confidence]),
    ];
  };
  expect(await wordsOf("<p>The [[army]] **attacked** the fort[2] at dawn. 😮 #war</p>")).toEqual(
    await wordsOf("The army attacked the fort at dawn."),
  );
});

test("a newswire's name in angle brackets is read", async () => {
  const { Buyer } = rolesOf(await parser.parse("<Main Street Corp> bought the mill."), "Commerce_buy")!;
  expect(Buyer).toBe("<Main Street Corp>");
});

test("a given target is analysed even where it is a hashtag or an address", async () => {
  const text = "We left example.net/war #attack";
  const targets = [{ spans: [{ start: 8, end: 23 }] }, { spans: [{ start: 24, end: 31 }] }];
  const instances = instancesOf(await parser.parse({ text, targets }));
  expect(instances.map(({ target }) => target[0]!.text)).toEqual(["example.net/war", "#attack"]);
  expect(instances[1]!.frame).toBe("Attack");
});

test("the parser's own tokens, given back to it, give the same Document", async () => {
  const text = "We didnt pur-\nchase the **van**.[1] I left w/o it #fail";
  const document = await parser.parse(text);
  const tokens = document.sentences.flatMap((sentence) => sentence.tokens);
  expect(await parser.parse({ text, tokens })).toEqual(document);
});

test("any mixture of words and markup gives a sound Document", async () => {
  const piece = fc.constantFrom(
    ..."Mia|sold|the van| | | |.|**|_|[[|]]|<b>|</b>|[1]|🎉|#fail|\\n|\n|&#39;|{{cn}}".split("|"),
  );
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 16, size: "max" }), async (pieces) =>
    expectSound(await parser.parse(pieces.join(""))),
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
