import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/index.js";
import { AWKWARD, expectSound, instancesOf, rolesOf } from "../support/documents.js";

const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

const parse = (id: string) => parser.parse(AWKWARD.find((record) => record.id === id)!);

/** The frames and roles, with their words apart from spacing and the shape of quotes. */
async function reading(parsing: ReturnType<typeof parse>) {
  const letters = (spans: { text: string }[]) => spans.map(({ text }) => text.replace(/\W/g, ""));
  return instancesOf(await parsing).map(({ frame, target, arguments: filled }) => [
    frame,
    letters(target),
    filled.map(({ role, spans }) => [role, letters(spans)]),
  ]);
}

test.each(AWKWARD)("$id gives a sound Document", async (record) => {
  const document = await parser.parse(record);
  expect(document.text).toBe(record.text);
  expectSound(document);
});

test.each([
  ["empty", 0],
  ["blank", 0],
  ["no-frames", 1],
  ["hard-wrap", 2],
  ["abbreviations", 2],
])("%s has %i sentences", async (id, count) => {
  expect((await parse(id)).sentences).toHaveLength(count);
});

test.each([
  ["hard-wrap", "Commerce_sell", { Goods: "the old\r\nlibrary" }],
  ["astral", "Commerce_buy", {}],
  ["combining", "Commerce_sell", {}],
  ["capitals", "Arrest", { Authorities: "POLICE", Suspect: "THE DRIVER" }],
  ["placeholders", "Sending", {}],
  ["other-script", "Commerce_sell", { Seller: "he", Goods: "it" }],
])("%s has %s", async (id, frame, roles) => {
  expect(rolesOf(await parse(id), frame)).toMatchObject(roles);
});

test.each([
  ["spacing", "Mia bought a bike from Tom."],
  ["curly", '"We can\'t pay the rent," she said.'],
  ["pre-tokenised", "“We can’t pay the rent,” she said."],
])("%s reads as %s does", async (id, plain) => {
  const expected = await reading(parser.parse(plain));
  expect(expected.length).toBeGreaterThan(1);
  expect(await reading(parse(id))).toEqual(expected);
});

test("a repeated word has its own offsets each time", async () => {
  const vans = instancesOf(await parse("repeated-word")).filter(({ frame }) => frame === "Vehicle");
  expect(vans.map(({ target }) => target[0]!.start)).toEqual([10, 45]);
});

test("a verb and its distant particle are one target", async () => {
  expect(
    instancesOf(await parse("particle")).map(({ target }) => target.map(({ text }) => text)),
  ).toContainEqual(["gave", "up"]);
});

test("names evoke no frames as verbs", async () => {
  const verbs = instancesOf(await parse("name-like-verb")).filter(({ lexicalUnit }) =>
    lexicalUnit?.endsWith(".v"),
  );
  expect(verbs.map(({ target }) => target[0]!.text)).toEqual(["handed"]);
});

test("a sentence longer than the window has frames to its end", async () => {
  const document = await parse("run-on");
  const frames = instancesOf(document).map(({ frame }) => frame);
  expect(frames.filter((frame) => frame === "Commerce_sell")).toHaveLength(
    document.text.match(/sold/g)!.length,
  );
  expect(frames.at(-1)).toBe("Commerce_pay");
});

test("a very long token leaves the later ones in place", async () => {
  const { text, sentences } = await parse("long-token");
  expect(sentences[0]!.tokens.at(-2)).toMatchObject({ text: "left", start: text.length - 5 });
});
