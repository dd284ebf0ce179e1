import { expect, test } from "vitest";
import { Lexicon } from "../../src/lexicon/lexicon.js";
import { commonestFrames } from "../../src/models/semafor/commonest-frames.js";
import { SentenceFeatures } from "../../src/models/semafor/features.js";
import { propbankGuide } from "../../src/models/semafor/guides.js";
import type { System } from "../../src/models/system.js";
import { INVENTORY, SENTENCE } from "./support.js";

test("the PropBank guide is asked about verbs alone, and a span has its likeliest label unless that is none", async () => {
  const asked: number[][] = [];
  const system: System = {
    async *read() {
      yield {
        core: { start: 0, end: 7 },
        syntax: SENTENCE.syntax,
        async scoreTargets(given = []) {
          asked.push(...given);
          return given.map((tokens) => ({
            tokens,
            probability: 1,
            frames: [{ frame: 1, probability: 1, unit: undefined }],
          }));
        },
        scoreArguments: async () => [
          {
            spans: [
              { start: 0, end: 1 },
              { start: 2, end: 3 },
              { start: 3, end: 6 },
            ],
            frames: [
              { probabilities: Float32Array.of(0.1, 0.8, 0.1, 0.3, 0.3, 0.4, 0.5, 0.2, 0.3), groups: [] },
            ],
          },
        ],
      };
    },
  };
  const sentence = { tokens: SENTENCE.tokens, features: new SentenceFeatures(SENTENCE, "full"), spans: [] };
  const targets = [[5], [1, 3]].map((tokens) => ({ tokens, frame: 0 }));
  expect(await propbankGuide(system, new Lexicon(INVENTORY))(sentence, targets)).toEqual([
    [],
    [
      { start: 0, end: 1, source: "propbank", label: "Recipient" },
      { start: 2, end: 3, source: "propbank", label: "Theme" },
    ],
  ]);
  expect(asked).toEqual([[1]]);
});

test("with no lender of frames, a target gets its commonest one, and an unknown word the commonest of all", () => {
  const units = [
    ["buy", "Get"],
    ["buy", "Buy"],
    ["pay", "Pay"],
  ].map(([lemma, frame], id) => ({
    id,
    name: `${lemma}.v`,
    frame,
    lexemes: [{ lemma, partOfSpeech: "v", gapBefore: false }],
  }));
  const framesOf = commonestFrames(new Lexicon({ ...INVENTORY, units }), [0, 2, 5]);
  expect(framesOf(SENTENCE.tokens, [1])).toEqual([
    { frame: 0, unit: 1, probability: 0.75 },
    { frame: 1, unit: 0, probability: 0.25 },
  ]);
  expect(framesOf(SENTENCE.tokens, [5])[0]).toEqual({ frame: 4, unit: undefined, probability: 0.6 });
});
