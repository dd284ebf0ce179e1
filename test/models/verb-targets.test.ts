import { expect, test } from "vitest";
import { readLexicon } from "../../src/host/bundle-files.js";
import { openBundle } from "../../src/host/open-bundle.js";
import { isMainVerb } from "../../src/models/candidate-targets.js";
import { preferListedPhrases, withFittingFrames } from "../../src/models/encoder-crf/verb-targets.js";
import { readFittingFrames } from "../../src/training/encoder-crf/fitting-frames.js";

const [EXISTENCE, POSSESSION] = [1, 2];
const target = (tokens, probability, frame, unit) => ({
  tokens,
  probability,
  frames: [{ frame, unit, probability: 1 }],
});

test("a listed phrase takes the place of its verb, where the verb only guesses the phrase's frame", () => {
  const thereAre = target([0, 1], 0.3, EXISTENCE, 7);
  const are = target([1], 0.7, EXISTENCE, undefined);
  expect(preferListedPhrases([thereAre, are])).toEqual([{ ...thereAre, probability: 0.7 }]);
});

test.each([
  ["its frame is another", target([0, 1], 0.3, EXISTENCE, 7), target([1], 0.7, POSSESSION, undefined)],
  ["the frame is its own", target([0, 1], 0.3, EXISTENCE, 7), target([1], 0.7, EXISTENCE, 8)],
  ["the phrase is an accident", target([0, 3], 0.01, EXISTENCE, 7), target([3], 0.7, EXISTENCE, undefined)],
  ["the phrase is elsewhere", target([0, 1], 0.3, EXISTENCE, 7), target([5], 0.7, EXISTENCE, undefined)],
])("a verb stays a candidate if %s", (_, phrase, verb) => {
  expect(preferListedPhrases([phrase, verb])).toEqual([phrase, verb]);
});

test("a participle is a main verb on a common noun, and not on a name", () => {
  const on = (tag) => [
    { lemma: "unite", tag: "VERB", head: 1, relation: "amod" },
    { lemma: "state", tag, head: null, relation: "root" },
  ];
  expect([isMainVerb(on("NOUN"), 0), isMainVerb(on("PROPN"), 0)]).toEqual([true, false]);
});

const EVEN_SCORES = new Float32Array(3);
const framesOf = ({ frames }) => frames.map(({ frame, unit }) => [frame, unit]);

test("a verb that the lexicon lacks gets its roleset's frames in their order, as far as the roleset is sure", () => {
  const unlisted = { tokens: [0], probability: 0, frames: [] };
  const found = withFittingFrames(unlisted, [POSSESSION, EXISTENCE], 0.5, EVEN_SCORES);
  expect(found.probability).toBeCloseTo(0.2);
  expect(framesOf(found)).toEqual([
    [POSSESSION, undefined],
    [EXISTENCE, undefined],
  ]);
  expect(found.frames[0].probability + found.frames[1].probability).toBeCloseTo(1);
});

test("a roleset's frame beats a doubtful lexical unit, and not a sure one", () => {
  const bestWith = (probability) =>
    framesOf(withFittingFrames(target([0], probability, EXISTENCE, 7), [POSSESSION], 1, EVEN_SCORES))[0];
  expect([bestWith(0.5), bestWith(0.9)]).toEqual([
    [POSSESSION, undefined],
    [EXISTENCE, 7],
  ]);
});

test("the table names only the shipped bundle's rolesets and frames, and the bundle has all of it", async () => {
  const { rolesets, inventory } = await readLexicon(await openBundle());
  const table = await readFittingFrames();
  const frames = new Set(inventory.frames.map(({ name }) => name));
  expect([...table.values()].flat().filter((name) => !frames.has(name))).toEqual([]);
  const shipped = rolesets.flatMap(({ id, fittingFrames }) => (fittingFrames ? [[id, fittingFrames]] : []));
  expect(new Map(shipped)).toEqual(table);
});
