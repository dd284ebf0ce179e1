import fc from "fast-check";
import { vi } from "vitest";
import type { CrfScores, Factor, FactorGraph, JointFrame, JointProblem } from "../../src/decode/index.js";
import { Random, times } from "../../src/random.js";

// A property is a fixed amount of work, which a busy machine must not turn into a failure.
vi.setConfig({ testTimeout: 120_000 });

export { Random, times };

/** Checks a property on `numRuns` streams. A failure reports the seed of its stream. */
export function forSeeds(numRuns: number, property: (random: Random) => void): void {
  const seeds = fc.noShrink(fc.noBias(fc.integer()));
  fc.assert(
    fc.property(seeds, (seed) => property(new Random(seed))),
    { seed: 1, numRuns },
  );
}

export function randomCrf(length: number, roleCount: number, score: () => number): CrfScores {
  const labels = 2 * roleCount + 1;
  const table = (size: number) => Float32Array.from({ length: size }, score);
  return {
    length,
    roleCount,
    emissions: table(length * labels),
    transitions: table(labels * labels),
    start: table(labels),
    end: table(labels),
  };
}

/** Real scores, or small whole ones, which make ties. */
function randomScorer(random: Random, least: number, most: number): () => number {
  return random.next() < 0.25 ? () => random.integer(3 * least, 3 * most) : () => random.between(least, most);
}

export function randomGraph(random: Random, variableCount: number, factorCount: number): FactorGraph {
  const factor = (): Factor => {
    const variables = new Set(times(random.integer(2, 5), () => random.integer(1, variableCount)));
    return {
      type: random.pick(["XOR", "ATMOSTONE", "ATMOSTONE", "OR", "XOROUT", "OROUT"] as const),
      literals: [...variables].map((variable) => (random.next() < 0.25 ? -variable : variable)),
    };
  };
  return { scores: times(variableCount, randomScorer(random, -1, 1)), factors: times(factorCount, factor) };
}

/** The greatest size in each dimension. */
export interface ProblemSize {
  tokens: number;
  targets: number;
  frames: number;
  roles: number;
  candidates: number;
}

/** Its frames draw on a few shared spans, so that every kind of constraint often binds. */
export function randomProblem(random: Random, size: ProblemSize): JointProblem {
  const pool = times(Math.ceil(size.tokens * 0.75), () => random.range(size.tokens, 4));
  const score = randomScorer(random, -1, 2);
  const pieces = () => {
    const [one, other] = [random.pick(pool), random.pick(pool)];
    return random.next() < 0.25 && (one.end <= other.start || other.end <= one.start) ? [one, other] : [one];
  };
  const frame = (): JointFrame => {
    const roles = times(random.integer(1, size.roles), () => ({
      core: random.next() < 0.5,
      entityType: random.pick([undefined, undefined, 0, 1, 2]),
    }));
    const role = () => random.integer(0, roles.length - 1);
    return {
      score: score(),
      roles,
      excludes: times(random.integer(0, 2), () => [role(), role()] as const),
      candidates: times(random.integer(0, size.candidates), () => ({
        role: role(),
        spans: pieces(),
        score: score(),
      })),
    };
  };
  return {
    targets: times(random.integer(1, size.targets), () => ({
      frames: times(random.integer(1, size.frames), frame),
    })),
  };
}
