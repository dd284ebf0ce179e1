import { expect, test } from "vitest";
import { Decoders } from "../../src/decode/index.js";
import { Random, randomCrf, randomGraph, randomProblem, times } from "./random.js";

function smallCalls(decoders: Decoders): (() => unknown)[] {
  const random = new Random(1);
  return times(10, () => {
    const crf = randomCrf(3, 2, () => random.between(-2, 2));
    const graph = randomGraph(random, 4, 2);
    const problem = randomProblem(random, { tokens: 4, targets: 2, frames: 2, roles: 2, candidates: 3 });
    const packed = decoders.pack([problem, problem]);
    const beam = {
      roleCount: 2,
      spans: times(2, () => random.range(4)),
      scores: times(6, () => random.next()),
    };
    return [
      () => decoders.bestPaths(crf, 2),
      () => decoders.logPartition(crf),
      () => decoders.tokenMarginals(crf),
      () => decoders.spanMarginals(crf),
      () => decoders.beamSearch(beam),
      () => decoders.solveGraph(graph),
      () => decoders.decode(problem),
      () => decoders.decodePacked(packed),
      () => decoders.decode(problem, { decoder: "ad3" }),
      () => decoders.decode(problem, { decoder: "beam" }),
      () => decoders.decode(problem, { decoder: "viterbi" }),
    ];
  }).flat();
}

test("memory is flat over a million decodes", async () => {
  const decoders = await Decoders.load();
  const calls = smallCalls(decoders);
  const first = calls.map((call) => call());
  const bytes = decoders.memoryBytes;
  for (let round = 0; round < 1_000_000 / calls.length; round++) for (const call of calls) call();
  expect(decoders.memoryBytes).toBe(bytes);
  expect(calls.map((call) => call())).toEqual(first);
});

test("a call that grows the memory and fills it with other numbers changes no result, old or new", async () => {
  const decoders = await Decoders.load();
  const calls = smallCalls(decoders);
  const before = calls.map((call) => call());
  const copy = structuredClone(before);
  const bytes = decoders.memoryBytes;
  const spoiled = randomCrf(2000, 20, () => Number.NaN);
  const after = calls.map((call) => {
    expect(() => decoders.logPartition(spoiled)).toThrow("NaN");
    return call();
  });
  expect(decoders.memoryBytes).toBeGreaterThan(bytes);
  expect(after).toEqual(copy);
  expect(before).toEqual(copy);
});
