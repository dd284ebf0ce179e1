import { expect, test } from "vitest";
import { Decoders } from "../../src/decode/index.js";
import type { Decoding } from "../../src/models/manifest.js";
import type { SpanGroup } from "../../src/models/system.js";
import { packedDecoderOf } from "../../src/parser/joint-decoder.js";
import { WeighedProblem } from "../../src/parser/weighed-problem.js";
import { forSeeds, times } from "../decode/random.js";

const decoders = await Decoders.load();
const decode = packedDecoderOf("joint", decoders);
const SPANS = [
  { start: 0, end: 1 },
  { start: 1, end: 2 },
];

/** One target. Each frame has a probability and one core role, which each span fills with the given probability. */
function weigh(objective: Decoding["objective"], ...frames: [number, number[], SpanGroup[]?][]) {
  const problem = new WeighedProblem({ objective, emptyRoleWeight: 1 });
  problem.addTarget();
  for (const [probability, filled, groups = []] of frames) {
    const probabilities = Float32Array.from(filled.flatMap((share) => [1 - share, share]));
    problem.addFrame(probability, { roles: [{ core: true }] }, SPANS, { probabilities, groups });
  }
  return problem;
}

test("the objective is Equation 8, or its logarithmic twin", () => {
  const objectiveOf = (objective: Decoding["objective"]) =>
    decoders.decodePacked(weigh(objective, [0.6, [0.9, 0.2]]).packed).outcomes[0]!.objective;
  expect(objectiveOf("probabilities")).toBeCloseTo(0.6 * (0.9 + 0.8));
  expect(objectiveOf("logarithms")).toBeCloseTo(Math.log(0.6 * 0.9 * 0.8));
});

test.each([
  [true, [0.3, 0.4], [SPANS[1]]],
  [true, [0.2, 0.2], []],
  [false, [0.3, 0.4], []],
])("with fillsLikelyRoles %s, a role whose spans have %j gets %j", (fillsLikelyRoles, filled, expected) => {
  const problem = new WeighedProblem({ objective: "probabilities", emptyRoleWeight: 1 });
  problem.addTarget();
  const probabilities = Float32Array.from(filled.flatMap((share) => [1 - share, share]));
  problem.addFrame(1, { roles: [{ core: true }], fillsLikelyRoles }, SPANS, { probabilities, groups: [] });
  expect(problem.read(decode(problem))[0]!.candidates.flatMap(({ spans }) => spans)).toEqual(expected);
});

test("clear arguments can carry the less likely frame", () => {
  const problem = weigh("logarithms", [0.55, [0.5, 0.5]], [0.45, [0.99, 0.01]]);
  expect(problem.read(decode(problem))).toEqual([
    { frame: 1, candidates: [{ role: 0, probability: expect.closeTo(0.99), spans: [SPANS[0]] }] },
  ]);
});

test("a core role takes two spans only if the CRF proposed them together", () => {
  const spansOf = (groups: SpanGroup[]) => {
    const problem = weigh("logarithms", [1, [0.9, 0.8], groups]);
    return problem.read(decode(problem))[0]!.candidates.flatMap(({ spans }) => spans);
  };
  expect(spansOf([])).toEqual([SPANS[0]]);
  expect(spansOf([{ role: 0, spans: [1, 0] }])).toEqual(SPANS);
});

test("a decoder that is given objects gets the same problem, and its answer is read alike", () => {
  const problem = new WeighedProblem({ objective: "probabilities", emptyRoleWeight: 1 });
  const fromObjects = packedDecoderOf((objects) => decoders.decode(objects), decoders);
  const spans = [...SPANS, { start: 0, end: 3 }];
  forSeeds(40, (random) => {
    problem.clear();
    times(random.integer(1, 30), () => {
      problem.addTarget();
      times(random.integer(1, 3), () => {
        const roles = times(3, (role) => ({ core: role < 2, entityType: random.pick([undefined, 0, 1]) }));
        const probabilities = Float32Array.from(times(12, () => random.next()));
        const groups = [{ role: 0, spans: [0, 1] }];
        problem.addFrame(random.next(), { roles, excludes: [[0, 1]] }, spans, { probabilities, groups });
      });
    });
    expect(String(Object.values(decoders.pack([problem.toObjects()])))).toBe(
      String(Object.values(problem.packed)),
    );
    expect(problem.read(fromObjects(problem))).toEqual(problem.read(decode(problem)));
  });
});
