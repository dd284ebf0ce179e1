// Splits a graph into parts that share no variable, so that each can be solved alone: it then stops as soon as it has
// converged, and the branchings of two parts add up where they would multiply.
//
// A literal that some factor requires by itself is true, so its negation is first left out of every factor. That
// separates the arguments of a target that has only one frame.

import { rootOf } from "../union-find";
import { allocate, filled, Vector } from "../vector";
import { FactorType, Graph } from "./graph";

const NONE = -1;

@unmanaged
export class Parts {
  /** The factors that still constrain, over the variables of the whole graph. */
  graph: Graph;
  /** False if leaving out those negations has left a factor that cannot hold. */
  feasible: bool = true;
  /** [factors]: a union-find forest. A part's root is its first factor. */
  private parents: Vector<i32>;
  /** [factors]: the next one of the same part. */
  private next: Vector<i32>;
  /** [variables]: the first factor that has it. */
  private owners: Vector<i32>;

  constructor(whole: Graph) {
    this.graph = whole.emptyTwin(whole.scores);
    this.parents = allocate<i32>(whole.factorCount);
    this.next = allocate<i32>(whole.factorCount);
    this.owners = filled<i32>(whole.variableCount, NONE);
    this.copyFactors(whole);
    this.connect();
  }

  @inline
  beginsPart(factor: i32): bool {
    return this.parents[factor] === factor;
  }

  /** Whether the first factor of a part is also its last. */
  @inline
  isAlone(root: i32): bool {
    return this.next[root] === NONE;
  }

  @inline
  isInPart(variable: i32): bool {
    return this.owners[variable] !== NONE;
  }

  /**
   * Writes a part as a graph of its own, with its variables numbered from 0.
   *
   * @param variables Gets the number in the whole graph of each variable of the part.
   * @param numbers The other way round. It must hold -1 for this part's variables.
   */
  extract(root: i32, part: Graph, variables: Vector<i32>, numbers: Vector<i32>): void {
    const graph = this.graph;
    let variableCount = 0;
    let factorCount = 0;
    let edgeCount = 0;
    for (let factor = root; factor !== NONE; factor = this.next[factor]) {
      for (let edge = graph.firstEdge[factor], end = graph.firstEdge[factor + 1]; edge < end; edge++) {
        const literal = graph.literals[edge];
        const variable = literal >> 1;
        if (numbers[variable] < 0) {
          part.scores[variableCount] = graph.scores[variable];
          variables[variableCount] = variable;
          numbers[variable] = variableCount++;
        }
        part.literals[edgeCount++] = 2 * numbers[variable] + (literal & 1);
      }
      part.types[factorCount++] = graph.types[factor];
      part.firstEdge[factorCount] = edgeCount;
    }
    part.variableCount = variableCount;
    part.factorCount = factorCount;
  }

  @inline
  private copyFactors(whole: Graph): void {
    const firstEdge = whole.firstEdge;
    const literals = whole.literals;
    const types = whole.types;
    const count = whole.factorCount;
    // [variables]: its literal that is false, if one is.
    const refuted = filled<i32>(whole.variableCount, NONE);
    for (let factor = 0; factor < count; factor++) {
      const first = firstEdge[factor];
      const needsOne = types[factor] === FactorType.Xor || types[factor] === FactorType.Or;
      if (needsOne && firstEdge[factor + 1] === first + 1)
        refuted[literals[first] >> 1] = literals[first] ^ 1;
    }
    const graph = this.graph;
    const kept = graph.literals;
    let factorCount = 0;
    let edgeCount = 0;
    for (let factor = 0; factor < count; factor++) {
      const type = types[factor];
      let end = edgeCount;
      for (let edge = firstEdge[factor], last = firstEdge[factor + 1]; edge < last; edge++) {
        const literal = literals[edge];
        kept[end] = literal;
        end += i32(literal !== refuted[literal >> 1]) | i32(type === FactorType.OrOut);
      }
      if (type === FactorType.AtMostOne && end - edgeCount < 2) continue;
      if (end === edgeCount) this.feasible = false;
      edgeCount = end;
      graph.types[factorCount++] = type;
      graph.firstEdge[factorCount] = end;
    }
    graph.factorCount = factorCount;
  }

  @inline
  private connect(): void {
    const graph = this.graph;
    const parents = this.parents;
    const owners = this.owners;
    const next = this.next;
    for (let factor = 0; factor < graph.factorCount; factor++) {
      let root = factor;
      parents[factor] = factor;
      next[factor] = NONE;
      for (let edge = graph.firstEdge[factor], end = graph.firstEdge[factor + 1]; edge < end; edge++) {
        const variable = graph.literals[edge] >> 1;
        if (owners[variable] === NONE) {
          owners[variable] = factor;
          continue;
        }
        const other = rootOf(parents, owners[variable]);
        parents[max(root, other)] = min(root, other);
        root = min(root, other);
      }
    }
    for (let factor = graph.factorCount - 1; factor >= 0; factor--) {
      if (parents[factor] === factor) continue;
      const root = rootOf(parents, factor);
      next[factor] = next[root];
      next[root] = factor;
    }
  }
}
