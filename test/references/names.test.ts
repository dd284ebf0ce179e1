// Names that look alike. The sentences are so plain that any model gives them the usual tree, so each must hold.
import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/index.js";

const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

/** The names of those who paid, in the order of the text. */
async function payersIn(text: string): Promise<string[]> {
  const { sentences } = await parser.parse(text);
  return sentences
    .flatMap(({ predicates }) => predicates.filter(({ roleset }) => roleset.startsWith("pay.")))
    .flatMap((predicate) => predicate.arguments.filter(({ role }) => role === "ARG0"))
    .flatMap(({ fillers }) => fillers.map(({ name }) => name));
}

const BROWNS = "David Brown founded the firm. Susan Brown is the treasurer.";
const OKAFORS = "Tunde Okafor founded the firm. Ngozi Okafor is the treasurer.";

test.each([
  [`${BROWNS} Mr. Brown paid $500. Mrs. Brown paid $900.`, ["David Brown", "Susan Brown"]],
  [`${BROWNS} He paid $500.`, ["David Brown"]],
  [`${BROWNS} Brown paid $500.`, ["Brown"]],
  [`${BROWNS} Dr Brown paid $500.`, ["Brown"]],
  [`${BROWNS} Mr Brown left. Mrs Brown stayed. Brown paid $500.`, ["Brown"]],
  [`${BROWNS} Brown left. Tom Brown came. Brown paid $500.`, ["Brown"]],
  [`${BROWNS} ${"Prices rose. ".repeat(20)}Tom Brown came. Brown paid $500.`, ["Tom Brown"]],
  [`${OKAFORS} Mr Okafor paid $500. Mrs Okafor paid $900.`, ["Okafor", "Okafor"]],
  ["John Okafor and his wife, Mary Okafor, own the firm. Mr Okafor paid $500.", ["John Okafor"]],
  [
    "Tunde Okafor and his wife, Ngozi Okafor, own the firm. Mr Okafor paid $500. Ms Okafor paid $900.",
    ["Tunde Okafor", "Ngozi Okafor"],
  ],
  [
    "Tunde Okafor said that he founded it. Ngozi Okafor is the treasurer. Mr Okafor paid $500.",
    ["Tunde Okafor"],
  ],
  ["Dr Ann Patel founded the firm. Raj Patel is the treasurer. Dr Patel paid $500.", ["Ann Patel"]],
  ["David Brown founded the firm. Tom Brown is the treasurer. Mr Brown paid $500.", ["Brown"]],
  ["David Brown founded the firm. Mrs Brown paid $500. Mr Brown paid $900.", ["Brown", "David Brown"]],
  ["Mr Brown founded the firm. Susan Brown is the treasurer. Mr Brown paid $500.", ["Brown"]],
  ["David Brown was a son of Tom Brown. Brown paid $500.", ["David Brown"]],
  ["Ngozi Okafor founded the firm. Ms Okafor paid $500.", ["Ngozi Okafor"]],
  ["Helen Thomas founded the firm. Mrs Thomas paid $500.", ["Helen Thomas"]],
  ["David Brown founded it. Brown ran it. Brown hired Susan Brown. Brown paid $500.", ["David Brown"]],
])("a shared surname is the right person's or nobody's: %s", async (text, names) => {
  expect(await payersIn(text)).toEqual(names);
});

test.each([
  ["Rio Tinto plc sued Rio Tinto Ltd. Rio Tinto Limited paid $500.", ["Rio Tinto Limited"]],
  ["KPMG LLP audited the firm. KPMG AG paid a fine. KPMG LLP paid $500.", ["KPMG AG", "KPMG LLP"]],
  ["KPMG LLP audited the firm. KPMG AG left. KPMG paid $500. KPMG AG paid $900.", ["KPMG", "KPMG AG"]],
  ["KPMG LLP audited the firm. KPMG paid $500.", ["KPMG LLP"]],
  ["Alder Corporation grew. Alder Corp paid $500.", ["Alder Corporation"]],
  ["Alder Incorporated grew. Alder Inc. paid $500.", ["Alder Incorporated"]],
  [
    "Alder Company Limited grew. Alder Co paid $500. Alder Ltd paid $900.",
    ["Alder Company Limited", "Alder Company Limited"],
  ],
  ["Alder Corp grew. Alder Inc paid $500.", ["Alder Corp"]],
  [
    "Alder Corp sued Alder Inc in May. Alder Inc paid $500. Alder Corp paid $900.",
    ["Alder Inc", "Alder Corp"],
  ],
])("a legal form tells companies apart: %s", async (text, names) => {
  expect(await payersIn(text)).toEqual(names);
});

test.each([
  "Department of Health and Human Services",
  "Department of Housing and Urban Development",
  "Department for Work and Pensions",
  "Ministry of Economy, Trade and Industry",
  "Centers for Disease Control and Prevention",
  "Office of Management and Budget",
])("the %s is one body", async (name) => {
  expect(await payersIn(`The ${name} paid $500.`)).toEqual([name]);
});

test.each([
  ["Department of Justice", "Alder Corp"],
  ["Department of Justice", "Human Rights Watch"],
  ["Department of Health and Human Services", "Alder Corp"],
  ["Bank of England", "HSBC"],
  ["Bank of England", "Alder Corp"],
])("the %s and %s are two", async (first, second) => {
  expect(await payersIn(`The ${first} and ${second} paid $500.`)).toEqual([first, second]);
});
