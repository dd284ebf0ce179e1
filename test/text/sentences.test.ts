import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { knownWordsOf } from "../../src/lexicon/known-words.js";
import { Lexicon } from "../../src/lexicon/lexicon.js";
import { splitSentences } from "../../src/text/sentences.js";
import { spanOf } from "../../src/text/span.js";
import { tokenize, tokensIn } from "../../src/text/tokenize.js";
import type { Case } from "../support/cases.js";
import { jsonLines } from "../support/cli.js";

const isWord = knownWordsOf(new Lexicon(JSON.parse(readFileSync("models/default/inventory.json", "utf8"))));

// The cases are model-written and model-labelled.
const FOLDER = "test/fixtures/layout";
const CASES: Case[] = readdirSync(FOLDER).flatMap((name) =>
  jsonLines(readFileSync(`${FOLDER}/${name}`, "utf8")),
);

function sentences(text: string, inseparable = [] as { start: number; end: number }[]) {
  return Array.from(splitSentences(text, tokenize(text), inseparable, isWord), (tokens) =>
    text.slice(tokens[0]!.start, tokens.at(-1)!.end),
  );
}

test.each([
  [["Mia left.", "Did Tom?!", "No."]],
  [["Dr. Okafor arrived in the U.S. on Jan. 5.", "She left in March."]],
  [["He met J. K. Smith of the U.S. Army."]],
  [["He moved to the U.S.", "She stayed."]],
  [['He said, "Go."', '"Why?" she asked.']],
  [["“Go.”", "(He went.)", "Fine."]],
  [["`` Go . ''", "He went ."]],
  [["It cost 3.5 dollars at example.org today."]],
  [["Well... maybe not."]],
  [["i sold it.", "it was old."]],
  [["Tom left.[1][2]", "**Mia came.**", "Ann stayed.", "then it rained."]],
  [["He was born on May\n12.", "She left."]],
  [["1. Buy the bike."]],
  [["He flew to China.", "Mr. Lee's lawyer objected."]],
  [["He was sued by the SEC.", "He denied it."]],
  [["SEN. HALE SPEAKS"]],
  [["He works for AT&T.", "Verizon offered more."]],
  [["We kept it at 37°C.", "Cells were washed."]],
  [["Du Pont Co <DD> said it sold the unit."]],
])("%j", (expected) => {
  expect(sentences(expected.join(" "))).toEqual(expected);
});

test.each(CASES.filter((each) => each.sentences))("$kind: $text", ({ text, sentences: expected }) => {
  expect(sentences(text)).toEqual(expected);
});

test.each([30, 40, 55, 72])("prose that is wrapped at %i characters has the same sentences", (width) => {
  const prose = readFileSync("bench/sample.txt", "utf8");
  const wrapped = prose.replace(
    new RegExp(`(.{1,${width}})( |$)`, "gm"),
    (_, line, space) => line + (space && "\n"),
  );
  expect(sentences(wrapped).map((sentence) => sentence.replaceAll("\n", " "))).toEqual(sentences(prose));
});

test("a sentence is given as soon as the next one's first token is read", () => {
  const text = "Mia left. ".repeat(1000);
  let read = 0;
  function* counted() {
    for (const token of tokensIn(text)) {
      read++;
      yield token;
    }
  }
  splitSentences(text, counted()).next();
  expect(read).toBe(4);
});

test("a footnote's mark stays with its sentence where a caller's tokens cut it up", () => {
  const text = "Tom left.[12] Mia came.";
  const tokens = Array.from(text.matchAll(/\w+|\S/g), ({ index, 0: own }) =>
    spanOf(text, { start: index, end: index + own.length }),
  );
  expect(Array.from(splitSentences(text, tokens), ([first]) => first!.text)).toEqual(["Tom", "Mia"]);
});

test("a blank line or a list item ends a sentence, and a wrapped line does not", () => {
  expect(sentences("A title\r\n\r\nThe old\r\nlibrary closed:\n- books\n- maps")).toEqual([
    "A title",
    "The old\r\nlibrary closed:",
    "- books",
    "- maps",
  ]);
});

test("a full stop of a script without spaces needs none", () => {
  expect(sentences("他买了车。Then he sold it.")).toEqual(["他买了车。", "Then he sold it."]);
});

test("no sentence ends within a given target", () => {
  expect(sentences("Hello! Mail closed. Tom left.", [{ start: 0, end: 11 }])).toEqual([
    "Hello! Mail closed.",
    "Tom left.",
  ]);
});

test("tokens of white space hide no boundary", () => {
  const text = "Tom left\n\nMia came.  Go";
  const tokens = Array.from(text.matchAll(/\w+|\s{2}|\./g), ({ index, 0: own }) => ({
    start: index,
    end: index + own.length,
    text: own,
  }));
  expect(Array.from(splitSentences(text, tokens), (sentence) => sentence[0]!.text)).toEqual([
    "Tom",
    "Mia",
    "Go",
  ]);
});

test("blank text has no sentences", () => {
  expect(sentences(" \n")).toEqual([]);
});

test("text with no punctuation is cut into sentences of bounded length", () => {
  expect(sentences("a ".repeat(4001)).map((sentence) => sentence.split(" ").length)).toEqual([2000, 2000, 1]);
});

test("a caller's token may have millions of letters", () => {
  const text = `Go. ${"я".repeat(9_000_000)}`;
  const tokens = [
    [0, 2],
    [2, 3],
    [4, text.length],
  ].map(([start, end]) => spanOf(text, { start: start!, end: end! }));
  expect([...splitSentences(text, tokens)]).toHaveLength(1);
});
