import { expect, test } from "vitest";
import { SentenceTree } from "../../src/parser/sentence-tree.js";
import { amountOf } from "../../src/references/amounts.js";
import { tokensIn } from "../../src/text/tokenize.js";

/** Reads a phrase whose head is the token that has `word` in it. Its numbers count that head. */
function read(text: string, word: string) {
  const spans = [...tokensIn(text)];
  const head = spans.findLastIndex((span) => span.text.includes(word));
  const tokens = spans.map((span, token) => {
    const isNumber = /\d|^(one|two|three|twenty|five|dozen|million|hundred)$/.test(span.text);
    const syntax = { tag: isNumber ? "NUM" : "NOUN", relation: isNumber ? "nummod" : "dep" };
    return { ...span, ...syntax, lemma: span.text.replace(/s$/, ""), head: token === head ? null : head };
  });
  return amountOf(new SentenceTree(text, tokens), head, { start: 0, end: tokens.length })?.amount;
}

test.each([
  ["$45 million", "$", 45e6, "USD"],
  ["$4.5m", "$", 4.5e6, "USD"],
  ["about $4.1bn", "$", 4.1e9, "USD"],
  ["45 mln dlrs", "dlrs", 45e6, "USD"],
  ["five mln Canadian dlrs", "dlrs", 5e6, "CAD"],
  ["2 billion New Zealand dollars", "dollars", 2e9, "NZD"],
  ["C$300,000", "$", 3e5, "CAD"],
  ["US$1,200.50", "$", 1200.5, "USD"],
  ["three million euros", "euros", 3e6, "EUR"],
  ["€1.234,56", "€", 1234.56, "EUR"],
  ["EUR 20m", "EUR", 2e7, "EUR"],
  ["£50k", "£", 5e4, "GBP"],
  ["12 mln stg", "stg", 12e6, "GBP"],
  ["two hundred and twenty-five thousand yen", "yen", 225e3, "JPY"],
  ["half a million dollars", "dollars", 5e5, "USD"],
  ["two and a half million dollars", "dollars", 2.5e6, "USD"],
  ["three quarters of a million pounds", "quarters", 75e4, "GBP"],
  ["one and a quarter million dollars", "dollars", 1.25e6, "USD"],
  ["AUD $40,000", "$", 4e4, "AUD"],
  ["$40,000 (CAD)", "$", 4e4, "CAD"],
  ["$40,000 in Canadian dollars", "$", 4e4, "CAD"],
  ["CN¥18 billion", "¥", 18e9, "CNY"],
  ["NT$500", "$", 500, "TWD"],
  ["€746.000", "€", 746e3, "EUR"],
  ["€1.750 a litre", "€", 1.75, "EUR"],
  ["the Australian $10,000", "$", 1e4, "USD"],
  ["€1.250 billion", "€", 1.25e9, "EUR"],
  ["Rs 5 crore", "Rs", 5e7, "INR"],
  ["720p a share", "share", 7.2, "GBP"],
  ["75 cents", "cents", 0.75, "USD"],
  ["7.07 dlrs a share", "share", 7.07, "USD"],
  ["12.5 mln dlrs cash", "cash", 12.5e6, "USD"],
  ["€250 000", "€", 25e4, "EUR"],
  ["-$5 million", "$", -5e6, "USD"],
  ["−0.5%", "%", -0.5, "%"],
  ["minus 2 pct", "pct", -2, "%"],
  ["plus or minus 3 pct", "pct", 3, "%"],
  ["5pc", "pc", 5, "%"],
  ["one PC", "PC", 1, "pc"],
  ["12 pct", "pct", 12, "%"],
  ["3.5%", "%", 3.5, "%"],
  ["7 1/2 per cent", "cent", 7.5, "%"],
  ["300 skilled workers", "workers", 300, "worker"],
  ["two dozen eggs", "eggs", 24, "egg"],
  ["a weight of 8 pounds", "pounds", 8, "pound"],
  ["8 pounds 3 ounces", "pounds", 8, "pound"],
  ["900 pounds an ounce", "pounds", 900, "GBP"],
  ["20 million pounds for Weight Watchers", "pounds", 2e7, "GBP"],
  ["5 million pounds of debt", "pounds", 5e6, "GBP"],
  ["two pounds of flour", "pounds", 2, "pound"],
])("the amount of: %s", (text, head, value, unit) => {
  expect(read(text, head)).toEqual({ value, unit });
});

test.each([
  ["a $5 million loan", "loan"],
  ["5 to 10 pct", "pct"],
  ["$5-10 million", "$"],
  ["the dollar", "dollar"],
  ["1080p", "p"],
  ["room 12", "room"],
  ["€4.250", "€"],
  ["10⁶ shares", "shares"],
  ["10^6 shares", "shares"],
])("no amount is made of: %s", (text, head) => {
  expect(read(text, head)).toBeUndefined();
});
