import { afterAll, expect, test } from "vitest";
import { Parser, type Predicate } from "../../src/index.js";

const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

async function predicatesOf(text: string): Promise<Predicate[]> {
  return (await parser.parse(text)).sentences.flatMap(({ predicates }) => predicates);
}

const wordsOf = (spans: { text: string }[]) => spans.map(({ text }) => text).join(" ");
const summaryOf = ({ roleset, target, arguments: found }: Predicate) =>
  `${roleset} ${wordsOf(target)}: ${found.map(({ role, spans }) => `${role} ${wordsOf(spans)}`).join(", ")}`;

test.each([
  ["She gave it up.", ["give_up.07 gave up: ARG0 She, ARG1 it"]],
  ["He picked up the phone.", ["pick_up.04 picked up: ARG0 He, ARG1 the phone"]],
  ["The farm has been sold.", ["sell.01 sold: ARG1 The farm"]],
  ["The soup is cold.", ["be.01 is: ARG1 The soup, ARG2 cold"]],
  ["They frobnicated the server.", ["frobnicate.XX frobnicated: ARG0 They, ARG1 the server"]],
  [
    "The man who left smiled.",
    ["leave.11 left: ARG0 The man, R-ARG0 who", "smile.01 smiled: ARG0 The man who left"],
  ],
])("the predicates of: %s", async (text, expected) => {
  expect((await predicatesOf(text)).map(summaryOf)).toEqual(expected);
});

test("an event noun has its verb's roleset", async () => {
  expect((await predicatesOf("We welcomed the acquisition of the mill.")).at(-1)).toMatchObject({
    roleset: "acquire.01",
    lemma: "acquisition",
    voice: null,
    arguments: [{ role: "ARG1", head: { lemma: "mill" } }],
  });
});

test.each([
  ["Mia sold the boat.", true],
  ["Mia did not sell the boat.", false],
  ["Mia wants to sell the boat.", false],
  ["If Mia sells the boat, we will leave.", false],
])("whether the sale happened: %s", async (text, happened) => {
  const sale = (await predicatesOf(text)).find(({ lemma }) => lemma === "sell")!;
  expect(sale.happened! >= 0.5).toBe(happened);
});

test("a copula has the negation and the modal of its clause", async () => {
  expect(await predicatesOf("It may not be true.")).toMatchObject([
    { lemma: "be", negated: true, modal: "may" },
  ]);
});

test("given targets do not change the predicates", async () => {
  const text =
    "The council said on Monday that it had sold the old library to a charity, which plans to open a school.";
  const spansOf = (word: string) => [{ start: text.indexOf(word), end: text.indexOf(word) + word.length }];
  const found = await predicatesOf(text);
  expect(found.length).toBeGreaterThan(3);
  for (const targets of [[], [{ spans: spansOf("sold"), frame: "Killing" }, { spans: spansOf("library") }]])
    expect((await parser.parse({ text, targets })).sentences[0]!.predicates).toEqual(found);
});

test("the predicates of a sentence of several windows are on their own words", async () => {
  const text = `${Array(60).fill("Mia sold a boat").join(", and ")}.`;
  const predicates = await predicatesOf(text);
  expect(predicates.map(({ target }) => target[0]!.start)).toEqual(
    Array.from(text.matchAll(/sold/g), ({ index }) => index),
  );
  const last = predicates.at(-1)!.arguments.find(({ role }) => role === "ARG1")!;
  expect(last.spans).toMatchObject([{ text: "a boat", end: text.length - 1 }]);
});

test("minConfidence leaves out doubtful predicates", async () => {
  const text = "She ran the shop, and it took off.";
  const all = await predicatesOf(text);
  const minConfidence = Math.max(...all.map(({ confidence }) => confidence));
  const { sentences } = await parser.parse(text, { minConfidence });
  expect(sentences[0]!.predicates.map(({ confidence }) => confidence)).toEqual([minConfidence]);
  expect(all.length).toBeGreaterThan(1);
});

test.each([
  ["The voters re-elected her.", "re-elected", "re-elect", "Change_of_leadership"],
  ["She re-wrote the letter.", "re-wrote", "re-write", "Text_creation"],
  ["They co-operated with the police.", "co-operated", "co-operate", "Collaboration"],
  ["He re-signed the contract.", "re-signed", "re-sign", expect.not.stringMatching(/Quitting/)],
])("a hyphenated prefix stays on its verb: %s", async (text, form, lemma, frame) => {
  const [sentence] = (await parser.parse(text)).sentences;
  expect(sentence!.predicates).toMatchObject([{ lemma, target: [{ text: form }] }]);
  expect(sentence!.frames.find(({ target }) => target[0]!.text === form)).toMatchObject({ frame });
});
