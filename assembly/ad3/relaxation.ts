// AD³ (Martins et al., JMLR 2015): the alternating directions method of multipliers on a graph's linear
// relaxation. Each factor keeps its own copy q of its literals, p is the average of the copies, and each
// edge has a share η · u of its literal's score, where η is the step. One iteration is
//   u ← u - (q - p),   q ← the projection of p + u onto the factor,   p ← the average of q.
// A variable's shares always sum to its score, so the factors' best scores under them bound the optimum.
//
// A factor whose copy equals p would repeat itself, so it sleeps until one of its variables moves.
import { allocate, filled, Vector } from "../vector";
import { Assignment, FREE } from "./assignment";
import { bestScore, greater, positivePart, project } from "./factors";
import { Graph, Incidence } from "./graph";
import { Subgraph } from "./subgraph";

/** A squared difference below this is rounding error, and counts as no change. */
const SETTLED: f64 = 1e-28;
/** The step doubles when the primal residual is this many times the dual, and halves the other way round. */
const RAISING_IMBALANCE: f64 = 1000;
const LOWERING_IMBALANCE: f64 = 50;
/** The marginal that every variable starts from. It is below 0.5 because most variables end up false. */
const FIRST_MARGINAL: f64 = 0.4;
/** The first, least and greatest step, as shares of the mean size of a score. */
const FIRST_STEP: f64 = 1;
const LEAST_STEP: f64 = 1e-10;
const GREATEST_STEP: f64 = 1e3;

@unmanaged
export class Relaxation {
  /** Σ (q - p)² in the last iteration: how far the factors disagree. */
  primalResidual: f64 = 0;
  /** Σ (p - previous p)², over edges. */
  dualResidual: f64 = 0;
  /** The score of the variables that are in no undecided factor. */
  private constant: f64 = 0;
  private step: f64;
  private scale: f64;
  private subgraph: Subgraph;
  private incidence: Incidence;
  /** [literals]: p. */
  private marginals: Vector<f64>;
  /** [literals]: how much the sum of its copies has changed since p was last averaged. */
  private changes: Vector<f64>;
  /** [variables]: 1 over the number of its factors. */
  private inverseDegrees: Vector<f64>;
  /** [edges of the subgraph]: q and u. */
  private copies: Vector<f64>;
  private shares: Vector<f64>;
  /** [edges of the whole graph]: η · u, kept from node to node. */
  private savedShares: Vector<f64>;
  /** [factors] */
  private awake: Vector<bool>;
  private point: Vector<f64>;

  constructor(whole: Graph, scale: f64) {
    this.step = FIRST_STEP * scale;
    this.scale = scale;
    this.subgraph = new Subgraph(whole);
    this.incidence = new Incidence(whole);
    this.marginals = allocate<f64>(2 * whole.variableCount);
    this.changes = allocate<f64>(2 * whole.variableCount);
    this.inverseDegrees = allocate<f64>(whole.variableCount);
    this.copies = allocate<f64>(whole.edgeCount);
    this.shares = allocate<f64>(whole.edgeCount);
    this.savedShares = filled<f64>(whole.edgeCount, 0);
    this.awake = allocate<bool>(whole.factorCount);
    this.point = allocate<f64>(whole.variableCount);
    for (let v = 0; v < whole.variableCount; v++) this.setMarginal(v, FIRST_MARGINAL);
  }

  @inline
  marginal(variable: i32): f64 {
    return this.marginals[2 * variable];
  }

  @inline
  degree(variable: i32): i32 {
    return this.incidence.first[variable + 1] - this.incidence.first[variable];
  }

  /**
   * Restricts the relaxation to the factors that `assignment` leaves undecided, with a warm start from the
   * last p and u.
   */
  restrict(assignment: Assignment): void {
    const graph = this.subgraph.graph;
    const origins = this.subgraph.origins;
    for (let e = graph.edgeCount - 1; e >= 0; e--) this.savedShares[origins[e]] = this.step * this.shares[e];
    this.subgraph.restrict(assignment);
    this.incidence.index(graph);
    this.constant = 0;
    this.shareOutScores();
    for (let variable = 0; variable < graph.variableCount; variable++) {
      if (this.degree(variable) > 0) continue;
      const value = assignment.values[variable];
      this.setMarginal(variable, f64(value === FREE ? graph.scores[variable] > 0 : value === 1));
      this.constant += this.marginal(variable) * graph.scores[variable];
    }
    memory.fill(this.awake.address(0), 1, graph.factorCount);
  }

  iterate(): void {
    this.solveFactors();
    this.average();
  }

  /** Balances the two residuals (Boyd et al. 2011, Section 3.4.1). */
  adaptStep(): void {
    if (this.primalResidual > RAISING_IMBALANCE * this.dualResidual) {
      if (this.step < GREATEST_STEP * this.scale) this.multiplyStep(2);
    } else if (this.dualResidual > LOWERING_IMBALANCE * this.primalResidual) {
      if (this.step > LEAST_STEP * this.scale) this.multiplyStep(0.5);
    }
  }

  /** The dual objective: no completion of the assignment scores more. */
  bound(): f64 {
    const graph = this.subgraph.graph;
    const marginals = this.marginals;
    const scores = this.point;
    let total: f64 = 0;
    for (let factor = 0; factor < graph.factorCount; factor++) {
      const first = graph.firstEdge[factor];
      const size = graph.firstEdge[factor + 1] - first;
      const literals = graph.literals.from(first);
      const shares = this.shares.from(first);
      const copies = this.copies.from(first);
      for (let i = 0; i < size; i++) {
        scores[i] = shares[i] - (copies[i] - marginals[literals[i]]);
        // s · ¬x = s - s · x, so the constant s is taken off to leave a share of x alone.
        total -= f64(literals[i] & 1) * scores[i];
      }
      total += bestScore(graph.types[factor], scores, size);
    }
    return this.constant + this.step * total;
  }

  @inline
  private setMarginal(variable: i32, value: f64): void {
    this.marginals[2 * variable] = value;
    this.marginals[2 * variable + 1] = 1 - value;
  }

  /** Restores the saved shares, and divides what is missing from each variable's score among its edges. */
  private shareOutScores(): void {
    const graph = this.subgraph.graph;
    const literals = graph.literals;
    const origins = this.subgraph.origins;
    const saved = this.savedShares;
    const sums = this.changes;
    const edgeCount = graph.edgeCount;
    const inverseStep = 1 / this.step;
    const bytes = 16 * graph.variableCount;
    memory.fill(sums.address(0), 0, bytes);
    for (let e = 0; e < edgeCount; e++) sums[literals[e]] += saved[origins[e]];
    for (let v = 0; v < graph.variableCount; v++) {
      this.inverseDegrees[v] = 1 / f64(max(this.degree(v), 1));
      sums[2 * v] = (graph.scores[v] - sums[2 * v] + sums[2 * v + 1]) * this.inverseDegrees[v];
      sums[2 * v + 1] = -sums[2 * v];
    }
    for (let e = 0; e < edgeCount; e++) {
      this.shares[e] = (saved[origins[e]] + sums[literals[e]]) * inverseStep;
      this.copies[e] = this.marginals[literals[e]];
    }
    memory.fill(sums.address(0), 0, bytes);
  }

  private multiplyStep(factor: f64): void {
    const shares = this.shares;
    const inverse = 1 / factor;
    this.step *= factor;
    for (let e = this.subgraph.graph.edgeCount - 1; e >= 0; e--) shares[e] *= inverse;
    memory.fill(this.awake.address(0), 1, this.subgraph.graph.factorCount);
  }

  private solveFactors(): void {
    const graph = this.subgraph.graph;
    const marginals = this.marginals;
    const changes = this.changes;
    const awake = this.awake;
    const point = this.point;
    let residual: f64 = 0;
    for (let factor = 0, factorCount = graph.factorCount; factor < factorCount; factor++) {
      if (!awake[factor]) continue;
      const first = graph.firstEdge[factor];
      const size = graph.firstEdge[factor + 1] - first;
      const literals = graph.literals.from(first);
      const shares = this.shares.from(first);
      const copies = this.copies.from(first);
      let top: f64 = -Infinity;
      let unrest: f64 = 0;
      for (let i = 0; i < size; i++) {
        const marginal = marginals[literals[i]];
        const difference = copies[i] - marginal;
        const share = shares[i] - difference;
        shares[i] = share;
        point[i] = marginal + share;
        top = greater(top, marginal + share);
        unrest += difference * difference;
      }
      residual += unrest;
      const threshold = project(graph.types[factor], point, size, top);
      for (let i = 0; i < size; i++) {
        const copy = positivePart(point[i] - threshold);
        const change = copy - copies[i];
        copies[i] = copy;
        changes[literals[i]] += change;
        unrest += change * change;
      }
      awake[factor] = unrest > SETTLED;
    }
    this.primalResidual = residual;
  }

  private average(): void {
    const firstEntry = this.incidence.first;
    const factors = this.incidence.factors;
    const inverseDegrees = this.inverseDegrees;
    const changes = this.changes;
    const awake = this.awake;
    let residual: f64 = 0;
    for (let v = 0, count = this.subgraph.graph.variableCount; v < count; v++) {
      const change = changes[2 * v] - changes[2 * v + 1];
      if (change * change <= SETTLED) continue;
      changes.setLanes(2 * v, f64x2.splat(0));
      this.setMarginal(v, this.marginal(v) + change * inverseDegrees[v]);
      residual += change * change * inverseDegrees[v];
      for (let entry = firstEntry[v], end = firstEntry[v + 1]; entry < end; entry++)
        awake[factors[entry]] = true;
    }
    this.dualResidual = residual;
  }
}
