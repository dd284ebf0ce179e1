import { describe, expect, test } from "vitest";
import { DECODER_NAMES, Decoders, type JointFrame, type JointProblem } from "../../src/decode/index.js";
import { allGraphScores, allJointScores, greatest, jointScore } from "./enumerate.js";
import { forSeeds, randomProblem, times } from "./random.js";

const decoders = await Decoders.load();

const SMALL = { tokens: 6, targets: 3, frames: 2, roles: 3, candidates: 5 };
const LARGE = { tokens: 30, targets: 10, frames: 3, roles: 10, candidates: 25 };

function candidate(role: number, start: number, end: number, score: number) {
  return { role, spans: [{ start, end }], score };
}

function problemOf(...frames: JointFrame[]): JointProblem {
  return { targets: frames.map((frame) => ({ frames: [frame] })) };
}

test("every decoder is feasible and bounded, and the exact ones match enumeration", () => {
  const paths = new Set<string>();
  forSeeds(500, (random) => {
    const problem = randomProblem(random, SMALL);
    const best = greatest(allJointScores(problem));
    for (const decoder of DECODER_NAMES) {
      const { status, objective, bound, targets, solvedBy } = decoders.decode(problem, { decoder });
      const exact = decoder === "joint" || decoder === "ad3";
      expect(jointScore(problem, targets)).toBeCloseTo(objective, 9);
      expect(bound).toBeGreaterThan(best - 1e-7);
      expect(status).toBe(exact ? "optimal" : "approximate");
      if (exact) expect(objective).toBeCloseTo(best, 7);
      if (decoder === "joint") paths.add(solvedBy);
    }
  });
  expect(paths).toEqual(new Set(["shortcut", "ad3"]));
});

test.each(["joint", "ad3"] as const)("%s stays feasible and honest when its budget runs out", (decoder) => {
  let stopped = 0;
  forSeeds(150, (random) => {
    const problem = randomProblem(random, LARGE);
    const best = decoders.decode(problem).objective;
    const budget = random.pick([0, 1, 10, 50]);
    const { status, objective, bound, targets, iterations } = decoders.decode(problem, { decoder, budget });
    expect(jointScore(problem, targets)).toBeCloseTo(objective, 9);
    expect(bound).toBeGreaterThan(best - 1e-6);
    expect(iterations).toBeLessThanOrEqual(budget);
    if (status === "budget") stopped++;
    else expect(objective).toBeCloseTo(best, 6);
  });
  expect(stopped).toBeGreaterThan(30);
});

test("with no budget at all, the joint decoder is no worse than beam search", () => {
  forSeeds(50, (random) => {
    const problem = randomProblem(random, LARGE);
    const beam = decoders.decode(problem, { decoder: "beam" });
    expect(decoders.decode(problem, { budget: 0 }).objective).toBeGreaterThan(beam.objective - 1e-9);
  });
});

test("a few heavy candidates among light ones, as a trained model gives, reach the optimum of plain AD³", () => {
  forSeeds(3000, (random) => {
    const size = {
      tokens: random.pick([8, 70]),
      targets: 1,
      frames: 2,
      roles: random.pick([4, 70]),
      candidates: 8,
    };
    const frames = randomProblem(random, size).targets[0]!.frames.map((frame) => ({
      ...frame,
      candidates: frame.candidates.map((candidate) => ({ ...candidate, score: random.next() ** 3 })),
    }));
    const problem = { targets: [{ frames }] };
    const { objective, targets } = decoders.decode(problem);
    expect(jointScore(problem, targets)).toBeCloseTo(objective, 9);
    expect(objective).toBeCloseTo(decoders.decode(problem, { decoder: "ad3" }).objective, 6);
  });
});

test("a problem of thousands of targets and pairs is read whole", () => {
  const frame = {
    score: 1,
    roles: [{ core: true }, { core: true }],
    excludes: [[0, 1]] as const,
    candidates: [candidate(0, 0, 1, 1), candidate(1, 1, 2, 2)],
  };
  const { objective, targets } = decoders.decode(problemOf(...times(3000, () => frame)));
  expect(objective).toBe(9000);
  expect(targets).toEqual(times(3000, () => ({ frame: 0, candidates: [1] })));
});

test("arguments in many pieces are read whole", () => {
  const pieces = (offset: number) => times(400, (i) => ({ start: 2 * i + offset, end: 2 * i + offset + 1 }));
  const candidates = [
    { role: 0, spans: pieces(0), score: 2 },
    { role: 0, spans: pieces(1), score: 2 },
    candidate(0, 798, 799, 1),
  ];
  const problem = problemOf({ score: 0, roles: [{ core: false }], candidates });
  expect(decoders.decode(problem).targets).toEqual([{ frame: 0, candidates: [0, 1] }]);
});

test("frames too wide for the shortcut reach the same optimum as plain AD³", () => {
  forSeeds(20, (random) => {
    const problem = randomProblem(random, { tokens: 25, targets: 2, frames: 2, roles: 12, candidates: 200 });
    const best = decoders.decode(problem, { decoder: "ad3" });
    expect(decoders.decode(problem)).toMatchObject({
      status: "optimal",
      objective: expect.closeTo(best.objective, 6),
    });
    for (const decoder of DECODER_NAMES) {
      const { targets, objective } = decoders.decode(problem, { decoder });
      expect(jointScore(problem, targets)).toBeCloseTo(objective, 9);
    }
  });
});

test("a clash that spreads from each target to the next is followed to its end", () => {
  // Each target prefers its own span. Pushed off it, it takes the next target's, with another entity type.
  const roles = [
    { core: true, entityType: 0 },
    { core: true, entityType: 1 },
  ];
  const link = (t: number): JointFrame => ({
    score: 0,
    roles,
    excludes: [[0, 1]],
    candidates: [candidate(0, t, t + 1, 100 - 5 * t), candidate(1, t + 1, t + 2, 99 - 5 * t)],
  });
  const problem = problemOf({ score: 0, roles, candidates: [candidate(1, 0, 1, 500)] }, ...times(12, link));
  expect(decoders.decode(problem).targets.map(({ candidates }) => candidates)).toEqual([
    [0],
    ...times(12, () => [1]),
  ]);
});

test("the factor graph has exactly the problem's assignments", () => {
  forSeeds(150, (random) => {
    const problem = randomProblem(random, { tokens: 4, targets: 2, frames: 2, roles: 3, candidates: 4 });
    const graph = decoders.factorGraph(problem);
    if (graph.scores.length > 11) return;
    const sorted = (scores: number[]) =>
      scores.map((score) => Math.round(score * 1e6) + 0).sort((a, b) => a - b);
    expect(sorted(allGraphScores(graph))).toEqual(sorted(allJointScores(problem)));
  });
});

test("a pruned graph keeps the optimum, and its variables lead back to the problem", () => {
  forSeeds(50, (random) => {
    const problem = randomProblem(random, LARGE);
    const graph = decoders.factorGraph(problem, { prune: true });
    const { values } = decoders.solveGraph(graph);
    const chosen = graph.variables.filter((_, v) => values![v] === 1);
    const targets = problem.targets.map((_, t) => {
      const own = chosen.filter(({ target }) => target === t);
      return { frame: own[0]!.frame, candidates: own.flatMap(({ candidate }) => candidate ?? []) };
    });
    expect(jointScore(problem, targets)).toBeCloseTo(decoders.decode(problem).objective, 6);
    expect(graph.variables.every(({ candidate }, v) => candidate === undefined || graph.scores[v]! > 0)).toBe(
      true,
    );
  });
});

describe("the inexact decoders", () => {
  test.each([
    ["beam", true],
    ["viterbi", false],
  ] as const)("%s is optimal on one target of the kind that it models", (decoder, core) => {
    forSeeds(200, (random) => {
      const frames = randomProblem(random, { ...SMALL, frames: 3, candidates: 7 }).targets[0]!.frames.map(
        (frame) => ({
          score: frame.score,
          roles: frame.roles.map(() => ({ core })),
          excludes: core ? frame.excludes : [],
          candidates: frame.candidates.map((old) => ({
            ...old,
            spans: core ? old.spans : old.spans.slice(0, 1),
          })),
        }),
      );
      const problem = { targets: [{ frames }] };
      expect(decoders.decode(problem, { decoder }).objective).toBeCloseTo(
        greatest(allJointScores(problem)),
        9,
      );
    });
  });

  test("give a contested span to the earlier target, where the joint decoder gives it to the stronger", () => {
    const problem = problemOf(
      { score: 0, roles: [{ core: true, entityType: 0 }], candidates: [candidate(0, 0, 2, 1)] },
      { score: 0, roles: [{ core: true, entityType: 1 }], candidates: [candidate(0, 0, 2, 3)] },
    );
    expect(DECODER_NAMES.map((decoder) => decoders.decode(problem, { decoder }).objective)).toEqual([
      3, 3, 1, 1,
    ]);
  });
});

test.each(DECODER_NAMES)("%s accepts a sentence with no targets", (decoder) => {
  expect(decoders.decode({ targets: [] }, { decoder })).toMatchObject({
    objective: 0,
    bound: 0,
    targets: [],
  });
});
