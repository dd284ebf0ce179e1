import { expect, test } from "vitest";
import { Decoders, type FactorGraph } from "../../src/decode/index.js";
import { allGraphScores, graphScore, greatest } from "./enumerate.js";
import { forSeeds, randomGraph } from "./random.js";

const decoders = await Decoders.load();

const TRIANGLE = [
  [1, 2],
  [2, 3],
  [1, 3],
];

test("the optimum, or infeasibility, is that of enumeration", () => {
  const seen = new Set<string>();
  forSeeds(1000, (random) => {
    const graph = randomGraph(random, random.integer(1, 9), random.integer(0, 7));
    const best = greatest(allGraphScores(graph));
    const { status, objective, bound, values, nodes } = decoders.solveGraph(graph);
    seen.add(nodes > 1 ? `${status} by branching` : status);
    if (best === -Infinity) {
      expect({ status, objective, bound, values }).toEqual({
        status: "infeasible",
        objective: best,
        bound: best,
        values: null,
      });
      return;
    }
    expect(status).toBe("optimal");
    for (const value of [objective, bound, graphScore(graph, values!)]) expect(value).toBeCloseTo(best, 7);
  });
  expect(seen).toEqual(new Set(["optimal", "infeasible", "optimal by branching", "infeasible by branching"]));
});

test("under any budget the bound holds, and an assignment is feasible", () => {
  let stopped = 0;
  forSeeds(500, (random) => {
    const graph = randomGraph(random, 9, random.integer(3, 7));
    const best = greatest(allGraphScores(graph));
    const budget = random.pick([0, 1, 5, 30]);
    const { status, objective, bound, values, iterations } = decoders.solveGraph(graph, { budget });
    expect(iterations).toBeLessThanOrEqual(budget);
    expect(bound).toBeGreaterThanOrEqual(best - 1e-7);
    expect(values ? graphScore(graph, values) : -Infinity).toBeCloseTo(objective, 9);
    if (status === "budget") stopped++;
    else expect(objective).toBeCloseTo(best, 7);
  });
  expect(stopped).toBeGreaterThan(50);
});

test.each([1e-9, 1e9])("scores scaled by %d give the same optimum", (scale) => {
  forSeeds(100, (random) => {
    const graph = randomGraph(random, 30, 15);
    const scaled = decoders.solveGraph({
      ...graph,
      scores: Array.from(graph.scores, (score) => score * scale),
    });
    expect(scaled.objective / scale).toBeCloseTo(decoders.solveGraph(graph).objective, 6);
  });
});

test("one huge penalty does not blur the small scores", () => {
  forSeeds(200, (random) => {
    const { scores, factors } = randomGraph(random, 9, 5);
    const graph = { scores: [-1e9, ...Array.from(scores).slice(1)], factors };
    const best = greatest(allGraphScores(graph));
    if (best > -1e8) expect(decoders.solveGraph(graph).objective).toBeCloseTo(best, 5);
  });
});

test("an odd cycle, whose relaxation is all halves, gets a whole answer", () => {
  const graph: FactorGraph = {
    scores: [1, 1.1, 1],
    factors: TRIANGLE.map((literals) => ({ type: "ATMOSTONE", literals })),
  };
  expect(decoders.solveGraph(graph)).toMatchObject({
    status: "optimal",
    objective: 1.1,
    values: Uint8Array.of(0, 1, 0),
  });
});

test("a graph that only halves satisfy is infeasible", () => {
  const graph: FactorGraph = {
    scores: [1, 1, 1],
    factors: TRIANGLE.map((literals) => ({ type: "XOR", literals })),
  };
  expect(decoders.solveGraph(graph)).toMatchObject({ status: "infeasible", values: null });
});
