import { readFileSync } from "node:fs";
import { bertNormalizer, bertPreTokenizer, Tokenizer, WordPiece } from "tokenizers";
import { expect, test } from "vitest";
import { plainForm } from "../../src/text/plain-form.js";
import { tokenize } from "../../src/text/tokenize.js";
import { MAX_PIECES_PER_TOKEN, WordPieces } from "../../src/text/word-pieces.js";

const VOCABULARY = "models/default/vocabulary.txt";
const vocabulary = readFileSync(VOCABULARY, "utf8");
const names = vocabulary.split("\n");
const wordPieces = new WordPieces(vocabulary);

/** Hugging Face's tokeniser, set up as for an uncased BERT. */
const reference = new Tokenizer(await WordPiece.fromFile(VOCABULARY));
reference.setNormalizer(bertNormalizer({ lowercase: true, stripAccents: true }));
reference.setPreTokenizer(bertPreTokenizer());

const ours = (token: string): string =>
  wordPieces
    .of(plainForm(token))
    .map((id) => names[id])
    .join(" ");

const theirs = async (token: string): Promise<string> =>
  (await reference.encode(token)).getTokens().slice(0, MAX_PIECES_PER_TOKEN).join(" ");

async function disagreements(tokens: Iterable<string>) {
  const rows = await Promise.all(
    Array.from(tokens, async (token) => [token, ours(token), await theirs(token)]),
  );
  return rows.filter(([, own, other]) => own !== other);
}

test("every word of the sample text and of FrameNet's lexicon gets the reference's pieces", async () => {
  const { units } = JSON.parse(readFileSync("models/default/inventory.json", "utf8"));
  const text = [
    readFileSync("bench/sample.txt", "utf8"),
    ...units.map(({ name }: { name: string }) => name.replace(/\.\w+$/, "")),
  ];
  const words = new Set(
    tokenize(text.join(" ")).flatMap(({ text }) => (/\w/.test(text) && !text.includes("’") ? text : [])),
  );
  expect([...words].filter((word) => ours(word).includes("##")).length).toBeGreaterThan(1000);
  expect(await disagreements(words)).toEqual([]);
});

test("so do accents, other scripts, numbers, addresses, unknown characters and words at the limit of length", async () => {
  const tokens =
    "Zoë Ångström straße İstanbul Москва 서울 ひらがな مرحبا 3.14 1,000 n't U.S. a_b C++ hyphen\u00ADated 🎉 mia@example.org https://example.org/a/b?c=d";
  expect(await disagreements([...tokens.split(" "), "x".repeat(100), "x".repeat(101)])).toEqual([]);
});

// Trained weights depend on these pieces, so they cannot change without a new model.
test.each([
  ["quotes have one spelling", "n’t", "n ' t", "n ’ t"],
  ["compatibility characters are decomposed", "ﬁne", "fine", "ﬁ ##ne"],
  ["a symbol is parted from its word", "20°C", "20 ° c", "20 ##° ##c"],
  ["Han characters in one given token are one word", "東京", "東 ##京", "東 京"],
])("unlike in the reference, %s", async (_, token, own, other) => {
  expect([ours(token), await theirs(token)]).toEqual([own, other]);
});

test("a token of which nothing is left still has a piece", () => {
  expect(ours("\u200B")).toBe("[UNK]");
});
