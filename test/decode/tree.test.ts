import { expect, test } from "vitest";
import { Decoders } from "../../src/decode/index.js";
import { forSeeds, times } from "./random.js";

const decoders = await Decoders.load();

/** Every projective tree with one root: each token between a head and its dependent descends from that head. */
function allTrees(length: number): number[][] {
  const descends = (heads: number[], token: number, ancestor: number, steps = length): boolean =>
    token === ancestor || (steps > 0 && descends(heads, heads[token]!, ancestor, steps - 1));
  const assignments = Array.from({ length: length ** length }, (_, code) =>
    Array.from({ length }, (_, token) => Math.floor(code / length ** token) % length),
  );
  return assignments.filter((heads) => {
    const root = heads.findIndex((head, token) => head === token);
    return heads.every(
      (head, token) =>
        descends(heads, token, root) &&
        heads.every((_, other) => (other - head) * (other - token) >= 0 || descends(heads, other, head)),
    );
  });
}

const TREES = [1, 2, 3, 4, 5].map(allTrees);

test("the enumeration has as many trees as there are", () => {
  expect(TREES.map((trees) => trees.length)).toEqual([1, 2, 7, 30, 143]);
});

test("finds the tree that enumeration finds, and refuses when all are forbidden", () => {
  forSeeds(500, (random) => {
    const trees = random.pick(TREES);
    const length = trees[0]!.length;
    const arcs = times(length * length, () => (random.next() < 0.2 ? -Infinity : random.between(-3, 3)));
    const score = (heads: number[]) =>
      heads.reduce((total, head, token) => total + arcs[token * length + head]!, 0);
    const best = trees.reduce((left, right) => (score(right) > score(left) ? right : left));
    if (score(best) === -Infinity)
      expect(() => decoders.bestTree({ length, arcs })).toThrow(/every one scores -Infinity/);
    else expect([...decoders.bestTree({ length, arcs })]).toEqual(best);
  });
});

test("refuses a wrong shape, NaN and an oversize sentence", () => {
  expect(() => decoders.bestTree({ length: 2, arcs: [0] })).toThrow(/arcs to hold 4 scores/);
  expect(() => decoders.bestTree({ length: 1, arcs: [Number.NaN] })).toThrow(/arcs\[0\]/);
  expect(() => decoders.bestTree({ length: 513, arcs: [] })).toThrow(/from 0 to 512/);
});
