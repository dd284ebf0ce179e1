// A binary factor graph ranges over the assignments that satisfy all its factors, and an assignment scores
// the sum of the scores of its true variables.
import { allocate, fill, Vector } from "../vector";

/** In the order of FACTOR_TYPES in src/decode/factor-graph.ts. An output is a factor's last literal. */
export enum FactorType {
  Xor,
  AtMostOne,
  Or,
  XorOut,
  OrOut,
}

/** A literal is twice its variable, plus 1 if it is negated. An edge is an index into `literals`. */
@unmanaged
export class Graph {
  constructor(
    public variableCount: i32,
    public factorCount: i32,
    /** [variables] */
    public scores: Vector<f64>,
    /** [factors] */
    public types: Vector<i32>,
    /** [factors + 1]: each factor's first edge. */
    public firstEdge: Vector<i32>,
    /** [edges] */
    public literals: Vector<i32>,
  ) {}

  @inline
  get edgeCount(): i32 {
    return this.firstEdge[this.factorCount];
  }

  /** A graph with no factors, and room for as many as this has. */
  emptyTwin(scores: Vector<f64>): Graph {
    const firstEdge = allocate<i32>(this.factorCount + 1);
    firstEdge[0] = 0;
    const types = allocate<i32>(this.factorCount);
    return new Graph(this.variableCount, 0, scores, types, firstEdge, allocate<i32>(this.edgeCount));
  }

  /**
   * Rewrites each XorOut factor as an Xor with its output negated, which is the same constraint, so that the
   * solver has one type fewer.
   */
  rewriteXorOut(): void {
    for (let factor = 0; factor < this.factorCount; factor++) {
      if (this.types[factor] !== FactorType.XorOut) continue;
      this.types[factor] = FactorType.Xor;
      this.literals[this.firstEdge[factor + 1] - 1] ^= 1;
    }
  }
}

/** An index from each variable to the edges and factors in which it occurs. */
@unmanaged
export class Incidence {
  /** [variables + 1]: where each variable's entries begin. */
  first: Vector<i32>;
  /** [entries] */
  edges: Vector<i32>;
  /** [entries] */
  factors: Vector<i32>;

  /** Allocates enough to index `graph` or any smaller one. */
  constructor(graph: Graph) {
    this.first = allocate<i32>(graph.variableCount + 1);
    this.edges = allocate<i32>(graph.edgeCount);
    this.factors = allocate<i32>(graph.edgeCount);
  }

  index(graph: Graph): void {
    const first = this.first;
    const literals = graph.literals;
    const variableCount = graph.variableCount;
    let edge = graph.edgeCount;
    fill<i32>(first, variableCount + 1, 0);
    for (let e = 0; e < edge; e++) first[literals[e] >> 1] += 1;
    for (let v = 0; v < variableCount; v++) first[v + 1] += first[v];
    for (let factor = graph.factorCount - 1; factor >= 0; factor--) {
      for (const start = graph.firstEdge[factor]; edge > start; ) {
        const variable = literals[--edge] >> 1;
        const entry = first[variable] - 1;
        first[variable] = entry;
        this.edges[entry] = edge;
        this.factors[entry] = factor;
      }
    }
  }
}
