import { badTableScore, checkInteger, checkShape } from "./checks.js";
import { LIMITS } from "./limits.js";
import type { Wasm } from "./wasm.js";

export interface TreeScores {
  /** The number of tokens. */
  length: number;
  /** [length dependents, length heads]. The diagonal scores each token as the root. */
  arcs: ArrayLike<number>;
}

export function bestTree(wasm: Wasm, { length, arcs }: TreeScores): Int32Array {
  checkInteger("length", length, 0, LIMITS.treeTokens);
  checkShape("arcs", arcs, length, length);
  if (length === 0) return new Int32Array();
  const input = wasm.exports.reserve(4 * arcs.length);
  wasm.views().floats.set(arcs, input >> 2);
  const bad = wasm.exports.findBadScore(input, arcs.length);
  if (bad >= 0) throw badTableScore("arcs", arcs, bad);
  const first = wasm.exports.bestTree(input, length) >> 2;
  const heads = wasm.views().ints.slice(first, first + length);
  if (heads.some((head, token) => arcs[token * length + head] === Number.NEGATIVE_INFINITY)) {
    throw new RangeError(
      "Expected some projective tree to have a finite score, but every one scores -Infinity.",
    );
  }
  return heads;
}
