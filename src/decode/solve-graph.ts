import {
  badGraphScore,
  badList,
  checkInteger,
  checkList,
  checkSize,
  isGraphScore,
  isIndex,
  show,
} from "./checks.js";
import { copyBytes } from "./copy-out.js";
import { FACTOR_TYPES, type FactorGraph, type FactorType } from "./factor-graph.js";
import { LIMITS } from "./limits.js";
import { DEFAULT_BUDGET, readSolution } from "./solution.js";
import type { Address, Wasm } from "./wasm.js";

export interface GraphOptions {
  /** The iterations of AD³ to spend, over all nodes of branch and bound. 100,000 by default. */
  budget?: number;
}

export interface GraphSolution {
  /** "budget" means that it ran out before optimality or infeasibility was proved. */
  status: "optimal" | "budget" | "infeasible";
  /** The score of `values`, or -Infinity. */
  objective: number;
  /** An upper bound on the score of any assignment. */
  bound: number;
  /** 0 or 1 for each variable, satisfying every factor; null when no such assignment was found. */
  values: Uint8Array | null;
  iterations: number;
  /** The nodes of branch and bound; 1 when nothing was branched on. */
  nodes: number;
}

export function solveGraph(wasm: Wasm, graph: FactorGraph, options: GraphOptions): GraphSolution {
  const { budget = DEFAULT_BUDGET } = options;
  checkInteger("budget", budget, 0, LIMITS.integer);
  const address = wasm.exports.solveGraph(writeGraph(wasm, graph), budget);
  const { status, objective, bound, values, iterations, nodes } = readSolution(wasm, address);
  return {
    status: status as GraphSolution["status"],
    objective,
    bound,
    values: objective === -Infinity ? null : copyBytes(wasm.views().bytes, values, graph.scores.length),
    iterations,
    nodes,
  };
}

function writeGraph(wasm: Wasm, { scores, factors }: FactorGraph): Address {
  checkList("scores", scores);
  checkList("factors", factors);
  const count = scores.length;
  let edgeCount = 0;
  for (let f = 0; f < factors.length; f++) {
    const { literals } = factors[f]!;
    if (typeof literals?.length !== "number") throw badList(`factors[${f}].literals`, literals);
    if (literals.length === 0)
      throw new RangeError(`Expected factors[${f}] to have a literal, but it has none.`);
    edgeCount += literals.length;
  }
  checkSize("variables", count, LIMITS.variables);
  checkSize("literals", edgeCount, LIMITS.literals);

  const input = wasm.exports.reserve(12 * count + 4 * (2 * factors.length + 1 + edgeCount));
  const { ints, doubles } = wasm.views();
  // The last factor that each variable was seen in, to find repeats.
  const seenIn = (input >> 2) + 2 * count;
  const types = seenIn + count;
  const firstEdge = types + factors.length;
  const edges = firstEdge + factors.length + 1;
  for (let v = 0; v < count; v++) {
    const score = scores[v]!;
    if (!isGraphScore(score)) throw badGraphScore(`scores[${v}]`, score);
    doubles[(input >> 3) + v] = score;
    ints[seenIn + v] = -1;
  }
  let edge = 0;
  for (let f = 0; f < factors.length; f++) {
    const { type, literals } = factors[f]!;
    const code = codeOf(type);
    if (code < 0) throw badType(f, type);
    ints[types + f] = code;
    ints[firstEdge + f] = edge;
    for (let i = 0; i < literals.length; i++) {
      const literal = literals[i]!;
      const variable = Math.abs(literal) - 1;
      if (!isIndex(variable, count) || ints[seenIn + variable] === f) throw badLiteral(f, literal, count);
      ints[seenIn + variable] = f;
      ints[edges + edge++] = 2 * variable + (literal >>> 31);
    }
  }
  ints[firstEdge + factors.length] = edge;
  return wasm.exports.newGraph(count, factors.length, input, 4 * types, 4 * firstEdge, 4 * edges);
}

/** A type's place in FACTOR_TYPES, or -1. `indexOf` is a call that V8 does not inline, so the usual two come first. */
function codeOf(type: FactorType): number {
  return type === "ATMOSTONE" ? 1 : type === "XOR" ? 0 : FACTOR_TYPES.indexOf(type);
}

function badType(factor: number, type: unknown): RangeError {
  return new RangeError(
    `Expected factors[${factor}].type to be one of ${FACTOR_TYPES.join(", ")}, but got ${show(type)}.`,
  );
}

function badLiteral(factor: number, literal: number, count: number): RangeError {
  const again = isIndex(Math.abs(literal) - 1, count) ? " again" : "";
  return new RangeError(
    `Expected factors[${factor}] to name variables from 1 to ${count}, each at most once, but got ${show(literal)}${again}.`,
  );
}
