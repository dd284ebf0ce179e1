import { expect, test } from "vitest";
import { Decoders } from "../../src/decode/index.js";
import { Lexicon } from "../../src/lexicon/lexicon.js";
import { candidateSpans } from "../../src/models/semafor/candidates.js";
import { Conjuncts } from "../../src/models/semafor/conjuncts.js";
import { describeTarget } from "../../src/models/semafor/describe-target.js";
import { SentenceFeatures } from "../../src/models/semafor/features.js";
import { Labeller } from "../../src/models/semafor/labeller.js";
import { countWeights, LinearModel } from "../../src/models/semafor/linear-model.js";
import { FeaturePacker } from "../../src/models/semafor/packed-features.js";
import { looseRulesOf } from "../../src/parser/joint-problem.js";
import { WeighedProblem } from "../../src/parser/weighed-problem.js";
import { Random } from "../../src/random.js";
import { tokenize } from "../../src/text/tokenize.js";
import { instancesOf } from "../../src/training/semafor/instances.js";
import { DECODING } from "../../src/training/semafor/recipe.js";
import { byCell, cellsOf, INVENTORY, SENTENCE } from "./support.js";

const sentence = new SentenceFeatures(SENTENCE, "full");
const spans = candidateSpans(sentence.tree);
const features = describeTarget(sentence, [1], spans, [
  { ...spans[0], source: "exemplars", label: "Buyer", role: 0 },
]);
const conjuncts = new Conjuncts(INVENTORY, { features: "full", hierarchy: true, augmented: true });
const links = conjuncts.linksOf(0);
const GOLD = Int32Array.of(1, 4, 0);
const STEP = { l2: 0.01, decay: 0.95, epsilon: 1e-4 };

/** A random value for every weight that the target can touch. */
async function randomWeights(seed: number, size: number) {
  const model = await LinearModel.create({ learns: true });
  for (let gold = 0; gold <= spans.length; gold++)
    model.accumulate(features, links, Int32Array.of(gold, gold, gold));
  const weights = model.read("gradient");
  const random = new Random(seed);
  for (const { place } of cellsOf(weights))
    new Float32Array(weights.buffer)[place] = random.between(-size, size);
  return weights;
}

test("the loss is the squared hinge of the scores, summed over the roles", async () => {
  const model = await LinearModel.create({ learns: true, weights: await randomWeights(1, 0.1) });
  const scores = model.score(features, links);
  const losses = Array.from(GOLD, (gold, role) => {
    const row = [...scores.subarray(role * (spans.length + 1), (role + 1) * (spans.length + 1))];
    return (Math.max(...row.map((score, other) => score + Number(other !== gold))) - row[gold]) ** 2;
  });
  expect(Math.min(...losses)).toBeGreaterThan(0);
  expect(model.accumulate(features, links, GOLD)).toBeCloseTo(losses[0] + losses[1] + losses[2], 4);
});

test.each([1, 2, 3])("the gradient agrees with finite differences (seed %i)", async (seed) => {
  const weights = await randomWeights(seed, 0.1);
  const model = await LinearModel.create({ learns: true, weights });
  model.accumulate(features, links, GOLD);
  const gradient = byCell(model.read("gradient"));
  const values = new Float32Array(weights.buffer);
  const lossWith = (place: number, value: number) => {
    values[place] = value;
    model.reset(weights);
    return model.accumulate(features, links, GOLD);
  };
  let worst = 0;
  for (const { feature, conjunct, place, value } of cellsOf(weights).filter(
    (_, cell) => cell % 3 === seed - 1,
  )) {
    const slope = (lossWith(place, value + 2e-3) - lossWith(place, value - 2e-3)) / 4e-3;
    values[place] = value;
    worst = Math.max(worst, Math.abs(slope - (gradient.get(`${feature} ${conjunct}`) ?? 0)));
  }
  expect(gradient.size).toBeGreaterThan(500);
  expect(worst).toBeLessThan(0.01);
});

test("steps follow AdaDelta, a weight pays its L2 penalty when it is next touched, and the average is right", async () => {
  const model = await LinearModel.create({ learns: true });
  const cells = new Map<
    string,
    { weight: number; gradients: number; steps: number; time: number; area: number }
  >();
  for (let time = 3; time <= 24; time += 3) {
    model.accumulate(features, links, Int32Array.of(time % 5, time % 7, time % 2));
    for (const cell of cells.values()) cell.area += cell.weight * (time ** 2 - (time - 3) ** 2);
    const before = byCell(model.read("current"));
    const gradients = byCell(model.read("gradient"));
    model.step(STEP);
    const after = byCell(model.read("current"));
    // A weight whose gradients cancel is touched all the same.
    for (const name of [...after.keys()].filter(
      (name) => gradients.has(name) || after.get(name) !== before.get(name),
    )) {
      const cell = cells.get(name) ?? { weight: 0, gradients: 0, steps: 0, time, area: 0 };
      const gradient = (gradients.get(name) ?? 0) + STEP.l2 * (time - cell.time) * cell.weight;
      cell.gradients = 0.95 * cell.gradients + 0.05 * gradient ** 2;
      const step = -Math.sqrt((cell.steps + STEP.epsilon) / (cell.gradients + STEP.epsilon)) * gradient;
      cells.set(name, {
        ...cell,
        weight: cell.weight + step,
        steps: 0.95 * cell.steps + 0.05 * step ** 2,
        time,
      });
    }
  }
  const [current, average] = [byCell(model.read("current")), byCell(model.read("average"))];
  const errors = [...cells].flatMap(([name, { weight, area }]) => [
    Math.abs((current.get(name) ?? 0) - weight),
    Math.abs((average.get(name) ?? 0) - area / 24 ** 2),
  ]);
  expect(cells.size).toBeGreaterThan(500);
  expect(Math.max(...errors)).toBeLessThan(1e-5);
});

test("weights keep their values while their rows and the table of rows grow", async () => {
  const packer = new FeaturePacker();
  packer.endCandidate();
  for (let feature = 0; feature < 700; feature++) packer.add(feature * 4096);
  packer.endCandidate();
  const wide = packer.finish();
  const model = await LinearModel.create({ learns: true });
  const linkTo = (conjunct: number) => Int32Array.of(1, 1, conjunct, 0);
  const used = Array.from({ length: 60 }, (_, place) => 65_535 - 1021 * place);
  for (const conjunct of used) model.accumulate(wide, linkTo(conjunct), Int32Array.of(1));
  model.step(STEP);
  const weights = model.read("current");
  expect(countWeights(weights)).toBe(700 * 60);
  const copy = await LinearModel.create({ weights });
  const step = 2 * Math.sqrt(STEP.epsilon / (0.05 * 4 + STEP.epsilon));
  for (const conjunct of used) expect(copy.score(wide, linkTo(conjunct))[1]).toBeCloseTo(700 * step, 2);
  expect([...copy.score(wide, linkTo(7))]).toEqual([0, 0]);
});

test("the parser's beam, on the probabilities, chooses what beam search does on the raw scores", async () => {
  const decoders = await Decoders.load();
  let filled = 0;
  for (let seed = 1; seed <= 20; seed++) {
    const labeller = new Labeller(
      await LinearModel.create({ weights: await randomWeights(seed, 0.2) }),
      conjuncts,
    );
    const scored = { probabilities: labeller.probabilities(features, 0), groups: [] };
    const problem = new WeighedProblem(DECODING);
    problem.addTarget();
    problem.addFrame(1, looseRulesOf(INVENTORY.frames[0]), spans, scored);
    const [choice] = problem.read(decoders.decodePacked(problem.packed, { decoder: DECODING.decoder }));
    const chosen = choice.candidates.map(({ role, spans }) => ({ role, ...spans[0] }));
    expect(chosen.sort((left, right) => left.role - right.role)).toEqual(
      labeller.choose(features, 0, spans, decoders),
    );
    filled += chosen.length;
  }
  expect(filled).toBeGreaterThan(20);
});

test("adjacent pieces of a role are merged, and of pieces apart the first is learnt", () => {
  const text = SENTENCE.tokens.join(" ");
  const tokens = tokenize(text);
  const frames = [
    {
      frame: "Buy",
      target: [tokens[1]],
      arguments: [
        { role: "Buyer", spans: [tokens[0], tokens[2]] },
        { role: "Place", spans: [tokens[3], { start: tokens[4].start, end: tokens[5].end }] },
      ],
    },
    { frame: "Undefined", target: [tokens[5]], arguments: [] },
  ];
  expect(
    instancesOf({ id: "1", text, tokens, syntax: SENTENCE.syntax, frames }, new Lexicon(INVENTORY)),
  ).toEqual([{ tokens: [1], frame: 0, spans: [{ start: 0, end: 1 }, undefined, { start: 3, end: 6 }] }]);
});
