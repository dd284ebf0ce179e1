import fc from "fast-check";
import { expect, test } from "vitest";
import { asidesOf } from "../../src/text/asides.js";
import { joinBrokenWords } from "../../src/text/broken-words.js";
import { mendedSpelling } from "../../src/text/mend-spelling.js";
import { plainForm } from "../../src/text/plain-form.js";
import { tokenize } from "../../src/text/tokenize.js";
import { WordPieces } from "../../src/text/word-pieces.js";

const words = (text: string) =>
  tokenize(text)
    .map((token) => token.text)
    .join(" ");

test.each([
  ["Mia bought a bike.", "Mia bought a bike ."],
  ["We can't, won’t and cannot.", "We ca n't , wo n’t and can not ."],
  ["It's O'Brien's, I'd say", "It 's O'Brien 's , I 'd say"],
  ["Get my-notes.txt v1.2.3 from docs.example.com.", "Get my-notes.txt v1.2.3 from docs.example.com ."],
  ["It ended.Come in.come on", "It ended . Come in . come on"],
  ["I dont, as is my wont", "I do nt , as is my wont"],
  ["See bbc.co.uk/news, and/or ask @ana_r.", "See bbc.co.uk/news , and / or ask @ana_r ."],
  ["<b>US$40</b> for <Alder Corp>", "<b> US$ 40 </b> for < Alder Corp >"],
  ["_my_file_ **hurt**[3] 5 km²", "_ my_file _ ** hurt ** [3] 5 km²"],
  ["#1 is #fun :) w/o C#", "# 1 is #fun :) w/o C #"],
  ["DON'T", "DO N'T"],
  ["Dr. Okafor left the U.S. on Jan. 5.", "Dr. Okafor left the U.S. on Jan. 5 ."],
  ["No. 5 said no.", "No. 5 said no ."],
  ["$1,200.50 (20%) at 9:30", "$ 1,200.50 ( 20 % ) at 9:30"],
  ["entry-level--sort of...", "entry - level -- sort of ..."],
  [
    "See https://example.org/a?b=1, or mia@example.org.",
    "See https://example.org/a?b=1 , or mia@example.org .",
  ],
  ["Zoe\u0308👍🏽👩‍👩‍👧 买车", "Zoe\u0308 👍🏽 👩‍👩‍👧 买 车"],
  ["\uFEFFa\u200Bb\u00A0c", "a b c"],
])("%s", (text, expected) => {
  expect(words(text)).toBe(expected);
});

test("typed and pre-tokenised text have the same plain forms", () => {
  const forms = (text: string) => tokenize(text).map((token) => plainForm(token.text));
  expect(forms("“We can’t (Zoë)—pay,” she said.")).toEqual(
    forms("`` We ca n't -LRB- Zoe -RRB- -- pay , '' she said ."),
  );
});

test.each([
  ["I didn´t, wont, and don&#39;t", "I did n't , wo n't , and do n't"],
  ["Tomâ€™s caf&eacute; &amp; &#8220;bar&#x201D;", "Tom 's cafe & “ bar ”"],
  ["a \\ud83d, &#00; and \\u00e9", "a \\ud83d , &#00; and é"],
  ["Pls pay A$5 w/ #cash to PPL", "Please pay $ 5 with cash to PPL"],
  [
    "a pur-\nchase, a long-\nterm loan, pre- and post-war",
    "a purchase , a long - term loan , pre - and post - war",
  ],
  ["We can-\nnot pay short‐ and long‐\nterm", "We can - not pay short ‐ and long ‐ term"],
])("%j is mended", (text, expected) => {
  const isWord = (word: string) => ["purchase", "long", "term", "war"].includes(word);
  const tokens = [...joinBrokenWords(text, tokenize(text), isWord)];
  expect(tokens.map((token, index) => mendedSpelling(token, tokens[index - 1])).join(" ")).toBe(expected);
});

test.each([
  ["Please refund order #2041", []],
  ["We won #fun #2024", ["#fun", "#", "2024"]],
])("the closing hashtags of %j", (text, expected) => {
  const tokens = tokenize(text);
  expect(asidesOf(text, tokens).map(({ token }) => tokens[token].text)).toEqual(expected);
});

test("tokens are in order, slice back, and hold every visible character", () => {
  const visible = (text: string) => text.replace(/[\s\p{Cc}\p{Cf}]/gu, "");
  const text = fc
    .array(
      fc.oneof(
        fc.string({ unit: "binary", maxLength: 3 }),
        fc.constantFrom(
          " ",
          ".",
          "n't",
          "Dr",
          "'s",
          "1",
          "@",
          "www.",
          "<b>",
          "\\n",
          "&#39;",
          "[[",
          "_",
          "nt",
        ),
      ),
    )
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, (text) => {
      const tokens = tokenize(text);
      expect(
        tokens.every(
          (token, index) =>
            text.slice(token.start, token.end) === token.text && token.start >= (tokens[index - 1]?.end ?? 0),
        ),
      ).toBe(true);
      expect(visible(tokens.map((token) => token.text).join(""))).toBe(visible(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("word pieces are the longest matches, and every token has at least one", () => {
  const pieces = new WordPieces(
    ["[UNK]", "[CLS]", "[SEP]", "un", "unt", "##ie", "##d", "##x", "x", "[", "]", "sep"].join("\n"),
  );
  expect(pieces.of("untied")).toEqual([4, 5, 6]);
  expect(pieces.of("untidy")).toEqual([0]);
  expect(pieces.of("")).toEqual([0]);
  expect(pieces.of("x".repeat(50))).toHaveLength(8);
  expect(pieces.of(plainForm("[SEP]"))).toEqual([9, 11, 10]);
});
