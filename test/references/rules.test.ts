// Sentences so plain that any model gives them the usual tree. Unlike the cases of the fixtures, each must hold.
import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/index.js";
import { faultsOf } from "../support/cases.js";

const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

test.each([
  ["Three of the 12 passengers died.", []],
  ["They spent half of the $10 million.", []],
  ["They spent all of the $10 million.", [1e7]],
  ["Alder paid between $5 and $10 million for Birchway.", []],
  ["Alder bought Birchway for between $5 million and $7 million.", []],
  ["Alder bought Birchway for $5 million to $7 million.", []],
  ["Alder paid $5 million or $6 million.", []],
  ["Alder bought Birchway for $12.50 per share, or $310 million.", [310e6]],
  ["Alder bought Birchway for $310 million, or $12.50 a share.", [310e6]],
  ["Alder paid $310 million or $12 a share.", [310e6]],
  ["Alder paid $5 million or €4 million.", [5e6]],
  ["Alder paid $12 a share and $310 million.", [310e6]],
  ["Mia earned $200,000 a year and $50,000 in bonuses.", [2e5, 5e4]],
  ["Alder bought 300 cars or trucks and 20 vans.", [300, 20]],
  ["Alder paid $5 million in cash and $3 million in stock.", [5e6, 3e6]],
  ["They hired between two million and three million people.", []],
  ["They hired between two hundred thousand and three hundred thousand people.", []],
  ["They hired two hundred and fifty thousand people.", [250_000]],
  ["They built ten five-star hotels.", [10]],
])("the amounts of: %s", async (text, expected) => {
  const [predicate] = (await parser.parse(text)).sentences[0].predicates;
  const fillers = predicate.arguments.flatMap((argument) => argument.fillers);
  expect(fillers.length).toBeGreaterThan(0);
  expect(fillers.flatMap(({ amount }) => amount?.value ?? [])).toEqual(expected);
});

test.each([
  ["Alder paid $5-7 million.", ["Alder", "$5-7 million"]],
  ["Alder got a loan of $5 million to $7 million.", ["Alder", "loan"]],
  ["Tom & Mia went to town. Tom thanked Mia.", ["Tom", "Mia"]],
])("the last parties of: %s", async (text, expected) => {
  const [predicate] = (await parser.parse(text)).sentences.at(-1).predicates;
  expect(predicate.arguments.flatMap(({ fillers }) => fillers.map(({ name }) => name))).toEqual(expected);
});

test.each([
  ["Alder did not say why it sold the plant.", "sold", { happened: true }],
  ["Alder did not disclose how much it paid.", "paid", { happened: true }],
  ["Alder did not say that it sold the plant.", "sold", { happened: false }],
  ["Neither company paid the fine.", "paid", { happened: false }],
  ["Neither Alder nor Birch was fined.", "fined", { happened: false }],
  ["Not one firm paid the fine.", "paid", { happened: false }],
  ["The storm destroyed not one but two bridges.", "destroyed", { happened: true }],
  ["At no time did Alder bribe the mayor.", "bribe", { happened: false }],
  ["In no time Alder sold the mill.", "sold", { happened: true }],
  ["Instead of selling the mill, Alder closed it.", "selling", { happened: false }],
  ["Instead of selling the mill, Alder closed it.", "closed", { happened: true }],
  ["Alder was acquitted of bribing the mayor.", "bribing", { happened: false }],
  ["Alder was found not guilty of bribing the mayor.", "bribing", { happened: false }],
  ["Alder was found guilty of bribing the mayor.", "bribing", { happened: true }],
  ["Alder was falsely accused of bribing the mayor.", "bribing", { happened: false }],
  ["The jury acquitted Alder of the murder.", "murder", { happened: true }],
  ["Ministers discussed the attack.", "attack", { happened: true }],
  ["Police asked about the attack.", "attack", { happened: true }],
  ["The board discussed the sale of the plant.", "sale", { happened: false }],
  ["Residents oppose the demolition of the church.", "demolition", { happened: false }],
  ["The minister is considering his resignation.", "resignation", { happened: false }],
  ["The generals discussed an attack.", "attack", { happened: false }],
  ["Mr Varga and Mrs Varga bought the house.", "bought", { names: { ARG0: ["Varga", "Varga"] } }],
  ["‘I won,’ said Helen Varga. ‘I lost,’ said Tom Reed.", "lost", { names: { ARG0: ["Tom Reed"] } }],
  ["'I won,' said Helen Varga.", "won", { names: { ARG0: ["Helen Varga"] } }],
  ["She visited Denver, CO.", "visited", { names: { ARG1: ["Denver"] } }],
  ["Unity Software cut jobs in the U.S. last year.", "cut", { names: { "ARGM-LOC": ["U.S."] } }],
])("%s", async (text, verb, expected) => {
  expect(faultsOf({ text, verb, ...expected }, await parser.parse(text))).toEqual([]);
});
