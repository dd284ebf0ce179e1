import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Lexicon } from "../../src/lexicon/lexicon.js";
import { UnitMatcher } from "../../src/lexicon/unit-matcher.js";
import { sha256 } from "../../src/sha256.js";
import { framesFromRolesets } from "../../src/training/encoder-crf/frames-from-rolesets.js";
import { completeRolesets } from "../../src/training/encoder-crf/predicate-examples.js";
import { framesFromLabels, readWordFrames } from "../../src/training/encoder-crf/word-frames.js";
import { scratchFolder } from "../support/cli.js";

const scratch = scratchFolder();

const FRAMES = ["Notification_of_charges", "Commerce_collect", "Supply"];
const inventory = {
  release: "1.7",
  frames: FRAMES.map((name) => ({ name, semanticTypes: [], roles: [], requires: [], excludes: [] })),
  relations: [],
  units: FRAMES.slice(0, 2).map((frame, id) => ({
    id,
    name: "charge.v",
    frame,
    lexemes: [{ lemma: "charge", partOfSpeech: "v", gapBefore: false }],
  })),
  wordForms: [],
};

const knowledgeOf = (annotated) => ({
  lexicon: new Lexicon(inventory),
  matcher: new UnitMatcher(inventory),
  unitCounts: inventory.units.map(() => [annotated, 0, 0, 0]),
});

/** For each label of a verb: the lexical units that it chooses among, and its right frame and units. */
function labelsOf(verb, fittingFrames, annotated = 0) {
  const knowledge = knowledgeOf(annotated);
  const predicates = [{ tokens: [1], gold: { roleset: 0 } }];
  return framesFromRolesets(["they", verb, "it"], predicates, [{ fittingFrames }], knowledge).map(
    ({ units, gold }) => [units, gold && FRAMES[gold.frame], gold?.units],
  );
}

test("a verb learns the lexical units whose frames fit its roleset", () => {
  expect(labelsOf("charged", ["Supply", "Commerce_collect"])).toEqual([[[0, 1], "Commerce_collect", [1]]]);
});

test("a verb in a sense that the lexicon lacks learns that frame, and that it is none of its lexical units", () => {
  expect(labelsOf("charged", ["Supply"])).toEqual([
    [[0, 1], "Supply", []],
    [[0, 1], undefined, undefined],
  ]);
});

test("a verb that the lexicon lacks learns its best frame", () => {
  expect(labelsOf("billed", ["Commerce_collect", "Supply"])).toEqual([[[], "Commerce_collect", []]]);
});

test("a roleset teaches nothing if no frame fits it, or if FrameNet's full text knows the word well", () => {
  expect([labelsOf("charged", undefined), labelsOf("charged", ["Supply"], 10)]).toEqual([[], []]);
});

test("a labelled word learns its frames in its own sentence, and in no other", async () => {
  const words = ["They", "charged", "me", "and", "charged", "off"];
  const key = sha256(words.join(" ")).slice(0, 8);
  const path = join(scratch, "word-frames.txt");
  writeFileSync(
    path,
    `# Labels\ncharge.v Absent Commerce_collect: 00000000.2 ${key}.1\ncharge.v: ${key}.4\n`,
  );
  const wordFrames = await readWordFrames(path);
  expect(
    framesFromLabels(words, wordFrames(words), knowledgeOf(50)).map(({ tokens, gold }) => [
      tokens,
      gold?.units,
    ]),
  ).toEqual([
    [[1], [1]],
    [[4], undefined],
  ]);
  expect(wordFrames(words.slice(0, 3))).toEqual([]);
});

test("a light verb that PropBank lists too is one roleset, with roles", () => {
  const listed = [{ roleset: { id: "make.LV", roles: {} } }];
  const [, ...rolesets] = completeRolesets(listed, Array(3).fill({ roleset: "make.LV" }));
  expect(rolesets.map(({ roleset }) => [roleset.id, Object.keys(roleset.roles)])).toEqual([
    ["make.LV", ["ARG0", "ARG1", "ARG2"]],
  ]);
});
