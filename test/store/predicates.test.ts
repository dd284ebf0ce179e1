import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/host/parser.js";
import type { Predicate } from "../../src/parser/document.js";
import { spanOf } from "../../src/text/span.js";
import { scratchFolder } from "../support/cli.js";
import { indexerOf, project, tablesOf, writeFiles } from "../support/store.js";

const TEXT = "🎉 Mia may give it up. Tom left.";

const scratch = scratchFolder();
const parser = await Parser.load({ model: "test/fixtures/format-1/encoder-crf", workers: 1 });
afterAll(() => parser.close());

const span = (words: string) =>
  spanOf(TEXT, { start: TEXT.indexOf(words), end: TEXT.indexOf(words) + words.length });
const argument = (role: string, word: string) => ({
  ...{ role, confidence: 0.75, spans: [span(word)] },
  head: { ...span(word), lemma: word.toLowerCase() },
});

/** One for each sentence. */
const PREDICATES: Predicate[] = [
  {
    ...{ roleset: "give_up.07", lemma: "give", target: [span("give"), span("up")], confidence: 0.9 },
    ...{ negated: false, modal: "may", voice: "active", happened: 0.25 },
    arguments: [argument("ARG0", "Mia"), argument("ARG1", "it")],
  },
  {
    ...{ roleset: "leave.11", lemma: "leave", target: [span("left")], confidence: 0.5 },
    ...{ negated: false, modal: null, voice: "active", happened: null },
    arguments: [argument("ARG0", "Tom")],
  },
];

/** The parser, with those predicates in the place of whatever its bundle finds. */
const withPredicates: Parser = Object.create(parser, {
  parseInParts: {
    async *value(...args: Parameters<Parser["parseInParts"]>) {
      for await (const part of parser.parseInParts(...args)) {
        if ("error" in part) throw new Error(part.error.message);
        const sentences = part.sentences.map((each, place) => ({ ...each, predicates: [PREDICATES[place]] }));
        yield { ...part, sentences };
      }
    },
  },
});

test("predicates and their arguments get rows, which a copied parse keeps", async () => {
  const { input, store } = project(scratch, { "a.jsonl": JSON.stringify({ id: "a", text: TEXT }) });
  const index = indexerOf(withPredicates);
  await index(input, store);
  writeFiles(input, { "a.jsonl": JSON.stringify({ id: "a", text: TEXT, year: 2024 }) });
  expect(await index(input, store)).toMatchObject({ replaced: 1, sentences: 0 });
  const { predicates, predicate_arguments } = await tablesOf(store);
  expect(predicates).toMatchObject([
    {
      ...{ document_id: "a", sentence: 0, predicate: 0, roleset: "give_up.07", lemma: "give" },
      ...{ predicate_confidence: 0.9, negated: false, modal: "may", voice: "active", happened: 0.25 },
      target: expect.stringMatching(/^give .*up$/),
      spans: [{ start_utf16: 11, start_codepoint: 10, text: "give" }, { text: "up" }],
    },
    { sentence: 1, predicate: 1, roleset: "leave.11", modal: null, happened: null },
  ]);
  expect(predicate_arguments).toMatchObject([
    { predicate: 0, argument: 0, role: "ARG0", role_confidence: 0.75, text: "Mia", head_lemma: "mia" },
    { predicate: 0, argument: 1, role: "ARG1", roleset: "give_up.07", happened: 0.25, head: { text: "it" } },
    { predicate: 1, argument: 0, role: "ARG0", sentence: 1, spans: [{ text: "Tom" }] },
  ]);
});
