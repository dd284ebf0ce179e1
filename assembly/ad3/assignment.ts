import { allocate, fill, Vector } from "../vector";
import { FactorType, Graph, Incidence } from "./graph";

export const FREE: i8 = -1;

/**
 * A partial assignment of a graph's variables, with unit propagation: each choice also sets the variables
 * that the factors then force. Choices can be undone, latest first.
 */
@unmanaged
export class Assignment {
  /** [variables]: 0, 1 or FREE. */
  values: Vector<i8>;
  /** How many variables are set. Pass an earlier value to `undo`. */
  size: i32 = 0;
  /** [factors]: how many of its literals are true. */
  trueCounts: Vector<i32>;
  /** [factors]: how many of its literals are free. */
  freeCounts: Vector<i32>;
  private graph: Graph;
  private incidence: Incidence;
  /** The variables in the order in which they were set; the counts cover the first `counted`. */
  private trail: Vector<i32>;
  private counted: i32 = 0;

  /** Allocates enough for `room`. `graph` may change within that size, before each `start`. */
  constructor(graph: Graph, room: Graph) {
    this.values = allocate<i8>(room.variableCount);
    this.trueCounts = allocate<i32>(room.factorCount);
    this.freeCounts = allocate<i32>(room.factorCount);
    this.graph = graph;
    this.incidence = new Incidence(room);
    this.trail = allocate<i32>(room.variableCount);
  }

  /** Sets only the variables that the factors force before any choice. It returns false on a contradiction. */
  start(): bool {
    const graph = this.graph;
    this.size = 0;
    this.counted = 0;
    this.incidence.index(graph);
    fill<i8>(this.values, graph.variableCount, FREE);
    fill<i32>(this.trueCounts, graph.factorCount, 0);
    for (let f = 0; f < graph.factorCount; f++)
      this.freeCounts[f] = graph.firstEdge[f + 1] - graph.firstEdge[f];
    for (let factor = 0; factor < graph.factorCount; factor++) {
      if (!this.enforce(factor) || !this.propagate()) return false;
    }
    return true;
  }

  /** Makes a free literal true. On a contradiction it returns false and changes nothing. */
  assume(literal: i32): bool {
    const size = this.size;
    this.set(literal);
    if (this.propagate()) return true;
    this.undo(size);
    return false;
  }

  undo(size: i32): void {
    const incidence = this.incidence;
    const literals = this.graph.literals;
    for (let i = this.size - 1; i >= size; i--) {
      const variable = this.trail[i];
      const value = i32(this.values[variable]);
      this.values[variable] = FREE;
      if (i >= this.counted) continue;
      for (let entry = incidence.first[variable], end = incidence.first[variable + 1]; entry < end; entry++) {
        const factor = incidence.factors[entry];
        this.freeCounts[factor] += 1;
        this.trueCounts[factor] -= value ^ (literals[incidence.edges[entry]] & 1);
      }
    }
    this.size = size;
    this.counted = size;
  }

  @inline
  isFree(literal: i32): bool {
    return this.values[literal >> 1] === FREE;
  }

  @inline
  private isTrue(literal: i32): bool {
    return this.values[literal >> 1] === ((literal & 1) ^ 1);
  }

  @inline
  private set(literal: i32): void {
    this.values[literal >> 1] = i8((literal & 1) ^ 1);
    this.trail[this.size++] = literal >> 1;
  }

  private propagate(): bool {
    const incidence = this.incidence;
    const literals = this.graph.literals;
    let consistent = true;
    while (consistent && this.counted < this.size) {
      const variable = this.trail[this.counted++];
      const value = i32(this.values[variable]);
      for (let entry = incidence.first[variable], end = incidence.first[variable + 1]; entry < end; entry++) {
        const factor = incidence.factors[entry];
        const truth = value ^ (literals[incidence.edges[entry]] & 1);
        this.freeCounts[factor] -= 1;
        this.trueCounts[factor] += truth;
        // A literal that becomes false can force others only if at most one is left free, or if the factor
        // has an output.
        const matters =
          truth !== 0 || this.freeCounts[factor] <= 1 || this.graph.types[factor] === FactorType.OrOut;
        if (consistent && matters) consistent = this.enforce(factor);
      }
    }
    return consistent;
  }

  /**
   * Sets the literals that a factor forces, and returns false if it is violated. The counts may not yet
   * include the newest values; anything missed for that reason is found when `propagate` reaches those
   * variables.
   */
  private enforce(factor: i32): bool {
    const type = this.graph.types[factor];
    const first = this.graph.firstEdge[factor];
    const end = this.graph.firstEdge[factor + 1];
    const trueCount = this.trueCounts[factor];
    const freeCount = this.freeCounts[factor];
    if (type === FactorType.OrOut) return this.enforceOrOut(first, end - 1);
    if (trueCount > 0) {
      if (type === FactorType.Or) return true;
      if (freeCount > 0) this.setFree(first, end, false);
      return trueCount === 1;
    }
    if (type === FactorType.AtMostOne) return true;
    if (freeCount === 1) this.setFree(first, end, true);
    return freeCount > 0;
  }

  private enforceOrOut(first: i32, outputEdge: i32): bool {
    const literals = this.graph.literals;
    const output = literals[outputEdge];
    let freeInputs = 0;
    for (let edge = first; edge < outputEdge; edge++) {
      if (this.isTrue(literals[edge])) return this.require(output);
      freeInputs += i32(this.isFree(literals[edge]));
    }
    if (freeInputs === 0) return this.require(output ^ 1);
    if (this.isTrue(output ^ 1)) this.setFree(first, outputEdge, false);
    else if (this.isTrue(output) && freeInputs === 1) this.setFree(first, outputEdge, true);
    return true;
  }

  private require(literal: i32): bool {
    if (this.isFree(literal)) this.set(literal);
    return this.isTrue(literal);
  }

  private setFree(first: i32, end: i32, truth: bool): void {
    const literals = this.graph.literals;
    for (let edge = first; edge < end; edge++) {
      if (this.isFree(literals[edge])) this.set(literals[edge] ^ i32(!truth));
    }
  }
}
