import { expect, test } from "vitest";
import { candidateSpans } from "../../src/models/semafor/candidates.js";
import { Conjuncts, type Domain } from "../../src/models/semafor/conjuncts.js";
import { describeTarget } from "../../src/models/semafor/describe-target.js";
import { templates } from "../../src/models/semafor/feature-hash.js";
import type { FeatureSet } from "../../src/models/semafor/feature-sets.js";
import { SentenceFeatures, TEMPLATES as T } from "../../src/models/semafor/features.js";
import { GUIDE_TEMPLATES as G, type GuideArgument } from "../../src/models/semafor/guide-features.js";
import { LinearModel } from "../../src/models/semafor/linear-model.js";
import { Tree } from "../../src/models/tree.js";
import type { Offsets } from "../../src/text/span.js";
import { cellsOf, feature, INVENTORY, parsed, SENTENCE } from "./support.js";

const sentence = new SentenceFeatures(SENTENCE, "full");
const AT_THE_FAIR = { start: 3, end: 6 };
const { after } = templates("after");

function featuresOf(span: Offsets | undefined, of = sentence, target = [1]): Set<number> {
  const found = new Set<number>();
  of.ofTarget(target)(span, found);
  return found;
}

const OF_TARGET = [
  feature(T.targetLemma, "buy"),
  feature(T.targetTag, "VERB"),
  feature(T.targetVoice, "active"),
  feature(T.targetLemmaAndVoice, "buy", "active"),
  feature(T.targetDependentCount, 3),
  ...["nsubj", "obj", "obl"].map((relation) => feature(T.targetDependent, relation)),
  feature(T.targetDependents, "nsubj", "obj", "obl"),
];

const wordsOfCandidates = ({ tokens, syntax } = SENTENCE) =>
  candidateSpans(new Tree(syntax)).map(({ start, end }) => tokens.slice(start, end).join(" "));

test("the candidates are words, subtrees, heads with one side, and phrases without their prepositions", () => {
  expect(wordsOfCandidates().sort()).toEqual(
    [
      ...SENTENCE.tokens,
      ...["at the fair", "Mia bought it at the fair ."],
      ...["Mia bought", "bought it at the fair ."],
      ...["the fair", "Mia bought it at the fair", "bought it at the fair"],
    ].sort(),
  );
});

test("a predicate noun is a candidate without its copula, and a noun without its relative clause", () => {
  const words = wordsOfCandidates(
    parsed(`It/it/PRON/3/nsubj is/be/AUX/3/cop a/a/DET/3/det bike/bike/NOUN//root of/of/ADP/5/case
      steel/steel/NOUN/3/nmod that/that/PRON/7/nsubj rusts/rust/VERB/3/acl:relcl`),
  );
  expect(words).toEqual(expect.arrayContaining(["a bike of steel that rusts", "a bike of steel", "a bike"]));
  expect(words).not.toContain("steel that rusts");
});

test("a span has exactly the features of the templates", () => {
  expect(featuresOf(AT_THE_FAIR)).toEqual(
    new Set([
      T.filled,
      ...OF_TARGET,
      feature(T.side, after),
      feature(T.sideAndVoice, after, "active"),
      feature(T.distance, after, 1),
      feature(T.path, "VERB", "down", "obl"),
      feature(T.pathLength, 1),
      feature(T.headLemma, "fair"),
      feature(T.headTag, "NOUN"),
      feature(T.headRelation, "obl"),
      feature(T.leftmostLemma, "at"),
      feature(T.leftmostTag, "ADP"),
      feature(T.firstWord, "at"),
      feature(T.firstTag, "ADP"),
      feature(T.firstRelation, "case"),
      feature(T.secondWord, "the"),
      feature(T.secondTag, "DET"),
      feature(T.secondRelation, "det"),
      feature(T.lastTag, "NOUN"),
      feature(T.lastRelation, "obl"),
      ...["at", "the", "fair"].map((lemma) => feature(T.lemma, lemma)),
      ...["ADP", "DET", "NOUN"].map((tag) => feature(T.tag, tag)),
      feature(T.tagBefore, "PRON"),
      feature(T.tagAfter, "PUNCT"),
      feature(T.length, 3),
    ]),
  );
});

test("the empty span has its own copy of the target's features", () => {
  expect(featuresOf(undefined)).toEqual(new Set([T.empty, ...OF_TARGET.map((own) => feature(own, T.empty))]));
});

test("a path goes up from the target and then down, and a span on the target has no distance", () => {
  expect(featuresOf({ start: 0, end: 1 }, sentence, [5])).toContain(
    feature(T.path, "NOUN", "up", "obl", "down", "nsubj"),
  );
  const onTarget = featuresOf({ start: 1, end: 2 });
  const { same } = templates("same");
  expect(onTarget).toContain(feature(T.side, same));
  expect(onTarget).not.toContain(feature(T.distance, same, 0));
});

/**
 * The weights that count when "at the fair" is scored for one role of Buy, each as its feature and conjunct. They
 * are read from the gradient of the mistake of leaving that role empty, so this is what the WASM itself fires.
 */
async function fired(
  role: number,
  {
    set = "full" as FeatureSet,
    frame = 0,
    hierarchy = false,
    augmented = false,
    domain = "full text" as Domain,
    guidance = [] as GuideArgument[],
  } = {},
): Promise<string[]> {
  const conjuncts = new Conjuncts(INVENTORY, { features: set, hierarchy, augmented });
  const features = describeTarget(new SentenceFeatures(SENTENCE, set), [1], [AT_THE_FAIR], guidance);
  const gradientWith = async (gold: number[]) => {
    const model = await LinearModel.create({ learns: true });
    model.accumulate(features, conjuncts.linksOf(frame, domain), Int32Array.from(gold));
    return cellsOf(model.read("gradient"));
  };
  const name = (cell: { feature: number; conjunct: number }) =>
    `${cell.feature} ${conjuncts.names[cell.conjunct]}`;
  const before = new Map((await gradientWith([0, 0, 0])).map((cell) => [name(cell), cell.value]));
  const now = new Map((await gradientWith([0, 0, 0].with(role, 1))).map((cell) => [name(cell), cell.value]));
  return [...before].flatMap(([cell, value]) => ((now.get(cell) ?? 0) < value ? cell : [])).sort();
}

const crossed = (features: Iterable<number>, conjuncts: string[]) =>
  [...features].flatMap((own) => conjuncts.map((conjunct) => `${own} ${conjunct}`)).sort();
const BASE = featuresOf(AT_THE_FAIR);
const BUYER = ["bare", "role=Buyer", "frame role=Buy.Buyer"];
const PLACE = ["bare", "role=Place", "frame role=Buy.Place"];

test("the baseline has each feature bare, with the role, and with the frame and role", async () => {
  expect(await fired(0)).toEqual(crossed(BASE, BUYER));
});

test("the hierarchy adds parents by Inheritance and Subframe, and neither grandparents nor other relations", async () => {
  expect(await fired(0, { hierarchy: true })).toEqual(
    crossed(BASE, [...BUYER, "parent=Get.Recipient", "parent=Trade.Customer"]),
  );
  expect(await fired(2, { hierarchy: true })).toEqual(crossed(BASE, PLACE));
});

/** The conjuncts with which a feature fired, whatever level the top of its hash was given. */
const conjunctsOf = (own: number, cells: string[]) =>
  cells.flatMap((cell) => {
    const [hash, ...conjunct] = cell.split(" ");
    return Number(hash) << 2 === own << 2 ? conjunct.join(" ") : [];
  });
const HEAD = feature(T.headLemma, "fair");

test("the paper's set leaves the head bare, joins a word with the role, and the target with the frame too", async () => {
  const cells = await fired(0, { set: "paper" });
  expect(conjunctsOf(HEAD, cells)).toEqual(["bare"]);
  expect(conjunctsOf(feature(T.lemma, "fair"), cells)).toEqual(["bare", "role=Buyer"]);
  expect(conjunctsOf(feature(T.targetLemma, "buy"), cells)).toEqual(BUYER.toSorted());
});

test("in the paper's set every feature is joined with the parents, and a parent role is its own", async () => {
  const options = { set: "paper", hierarchy: true } as const;
  expect(conjunctsOf(HEAD, await fired(0, options))).toEqual([
    "bare",
    "parent=Get.Recipient",
    "parent=Trade.Customer",
  ]);
  const frame = INVENTORY.frames.findIndex(({ name }) => name === "Get");
  expect(conjunctsOf(HEAD, await fired(0, { ...options, frame }))).toContain("parent=Get.Recipient");
  expect(conjunctsOf(HEAD, await fired(0, { hierarchy: true, frame }))).not.toContain("parent=Get.Recipient");
});

test("augmentation adds a copy of every feature in full text, and none in the exemplars", async () => {
  expect(await fired(0, { augmented: true })).toEqual(
    crossed(
      BASE,
      BUYER.flatMap((name) => [name, `${name} in full text`]),
    ),
  );
  expect(await fired(0, { augmented: true, domain: "exemplars" })).toEqual(crossed(BASE, BUYER));
});

test("a PropBank guide adds its label, and that it gave one, to its own spans alone", async () => {
  const guidance: GuideArgument[] = [
    { ...AT_THE_FAIR, source: "propbank", label: "ARGM-LOC" },
    { start: 4, end: 6, source: "propbank", label: "ARG2" },
  ];
  const added = [feature(G.guideLabel, "propbank", "ARGM-LOC"), feature(G.guideFills, "propbank")];
  expect(await fired(2, { guidance })).toEqual(crossed([...BASE, ...added], PLACE));
});

test("an exemplar guide also says when its role is the one being filled", async () => {
  const guidance: GuideArgument[] = [{ ...AT_THE_FAIR, source: "exemplars", label: "Place", role: 2 }];
  const added = [feature(G.guideLabel, "exemplars", "Place"), feature(G.guideFills, "exemplars")];
  expect(await fired(0, { guidance })).toEqual(crossed([...BASE, ...added], BUYER));
  expect(await fired(2, { guidance })).toEqual(crossed([...BASE, ...added, G.guideAgrees], PLACE));
});
