import { expect, test } from "vitest";
import { Decoders } from "../../src/decode/index.js";
import { graphScore, jointScore } from "./enumerate.js";
import { solveWithHighs } from "./highs.js";
import { forSeeds, randomGraph, randomProblem } from "./random.js";

const decoders = await Decoders.load();

test("the exact decoders reach HiGHS's objective on 1,000 sentence graphs, some of them fractional", () => {
  let fractional = 0;
  forSeeds(1000, (random) => {
    const problem = randomProblem(random, { tokens: 12, targets: 6, frames: 3, roles: 6, candidates: 12 });
    const { objective: best, relaxed } = solveWithHighs(decoders.factorGraph(problem));
    for (const decoder of ["joint", "ad3"] as const) {
      const { status, targets } = decoders.decode(problem, { decoder });
      expect(status).toBe("optimal");
      expect(jointScore(problem, targets)).toBeCloseTo(best, 6);
    }
    if (relaxed > best + 1e-4) fractional++;
  });
  expect(fractional).toBeGreaterThan(50);
});

test("AD³ agrees with HiGHS on graphs of every factor type that are too large to enumerate", () => {
  const statuses = new Set<string>();
  forSeeds(200, (random) => {
    const graph = randomGraph(random, 50, random.integer(20, 40));
    const best = solveWithHighs(graph).objective;
    const { status, values } = decoders.solveGraph(graph);
    statuses.add(status);
    expect(status).toBe(best === -Infinity ? "infeasible" : "optimal");
    expect(values ? graphScore(graph, values) : -Infinity).toBeCloseTo(best, 6);
  });
  expect(statuses).toEqual(new Set(["optimal", "infeasible"]));
});
