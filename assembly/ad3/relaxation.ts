// AD³ (Martins et al., JMLR 2015): the alternating directions method of multipliers on a graph's linear
// relaxation. Each factor keeps its own copy q of its variables, p is the average of the copies, and each
// edge has a share w of its variable's score. With step η, one iteration is
//   q ← the projection of p + w / η onto the factor,   p ← the average of q,   w ← w - η (q - p).
// A variable's shares always sum to its score, so the factors' best scores under w bound the optimum.
import { allocate, filled, Vector } from "../vector";
import { Assignment, FREE } from "./assignment";
import { bestScore, project } from "./factors";
import { Graph, Incidence } from "./graph";
import { Subgraph } from "./subgraph";

/** A variable whose copies move and differ by less than this, squared, does not wake its factors. */
const SETTLED: f64 = 1e-22;
/** The step changes when one squared residual is this many times the other. */
const IMBALANCE: f64 = 100;
/** The first step, as a share of the mean size of a score. */
const FIRST_STEP: f64 = 0.5;
/** How far the step may move from the first, either way. */
const STEP_RANGE: f64 = 1e6;

@unmanaged
export class Relaxation {
  /** [variables]: p. */
  marginals: Vector<f64>;
  /** Σ (q - p)² after the last iteration: how far the factors disagree. */
  primalResidual: f64 = 0;
  /** Σ (p - previous p)², over edges. */
  dualResidual: f64 = 0;
  /** The score of the variables that are set, or free and in no factor. */
  private constant: f64 = 0;
  private step: f64;
  private firstStep: f64;
  private subgraph: Subgraph;
  private incidence: Incidence;
  /** [edges of the subgraph]: q and w, both for the variable and not its negation. */
  private copies: Vector<f64>;
  private shares: Vector<f64>;
  /** [edges of the whole graph]: w, kept from node to node. */
  private savedShares: Vector<f64>;
  /** [factors] and [variables]: which must be visited in the next pass. */
  private awakeFactors: Vector<bool>;
  private awakeVariables: Vector<bool>;
  private scratch: Vector<f64>;

  constructor(whole: Graph, scale: f64) {
    this.marginals = filled<f64>(whole.variableCount, 0.5);
    this.step = FIRST_STEP * scale;
    this.firstStep = FIRST_STEP * scale;
    this.subgraph = new Subgraph(whole);
    this.incidence = new Incidence(whole);
    this.copies = allocate<f64>(whole.edgeCount);
    this.shares = allocate<f64>(whole.edgeCount);
    this.savedShares = filled<f64>(whole.edgeCount, 0);
    this.awakeFactors = allocate<bool>(whole.factorCount);
    this.awakeVariables = filled<bool>(whole.variableCount, false);
    this.scratch = allocate<f64>(whole.variableCount);
  }

  /** Moves to what `assignment` leaves open, starting from the last p and w. */
  restrict(assignment: Assignment): void {
    const graph = this.subgraph.graph;
    const origins = this.subgraph.origins;
    const shares = this.shares;
    const incidence = this.incidence;
    for (let e = graph.edgeCount - 1; e >= 0; e--) this.savedShares[origins[e]] = shares[e];
    this.subgraph.restrict(assignment);
    incidence.index(graph);
    for (let e = graph.edgeCount - 1; e >= 0; e--) shares[e] = this.savedShares[origins[e]];
    this.constant = 0;
    for (let variable = 0; variable < graph.variableCount; variable++) {
      const first = incidence.first[variable];
      const end = incidence.first[variable + 1];
      let score = graph.scores[variable];
      if (first === end) {
        const value = assignment.values[variable];
        const isTrue = value === FREE ? score > 0 : value === 1;
        this.marginals[variable] = f64(isTrue);
        if (isTrue) this.constant += score;
        continue;
      }
      for (let entry = first; entry < end; entry++) score -= shares[incidence.edges[entry]];
      for (let entry = first; entry < end; entry++)
        shares[incidence.edges[entry]] += score / f64(end - first);
    }
    this.wakeAll();
  }

  @inline
  degree(variable: i32): i32 {
    return this.incidence.first[variable + 1] - this.incidence.first[variable];
  }

  iterate(): void {
    this.solveFactors();
    this.reconcile();
  }

  /** Balances the two residuals (Boyd et al. 2011, Section 3.4.1). */
  adaptStep(): void {
    let step = this.step;
    if (this.primalResidual > IMBALANCE * this.dualResidual) step *= 2;
    else if (this.dualResidual > IMBALANCE * this.primalResidual) step /= 2;
    if (step === this.step || step > this.firstStep * STEP_RANGE || step < this.firstStep / STEP_RANGE)
      return;
    this.step = step;
  }

  /** The dual objective: no completion of the assignment scores more. */
  bound(): f64 {
    const graph = this.subgraph.graph;
    const literals = graph.literals;
    const shares = this.shares;
    const scores = this.scratch;
    let total = this.constant;
    for (let factor = 0; factor < graph.factorCount; factor++) {
      const first = graph.firstEdge[factor];
      const size = graph.firstEdge[factor + 1] - first;
      for (let i = 0; i < size; i++) {
        // w · x = w - w · ¬x
        const offset = f64(literals[first + i] & 1) * shares[first + i];
        scores[i] = shares[first + i] - 2 * offset;
        total += offset;
      }
      total += bestScore(graph.types[factor], scores, size);
    }
    return total;
  }

  private wakeAll(): void {
    memory.fill(this.awakeFactors.address(0), 1, this.subgraph.graph.factorCount);
  }

  private solveFactors(): void {
    const graph = this.subgraph.graph;
    const marginals = this.marginals;
    const awakeFactors = this.awakeFactors;
    const awakeVariables = this.awakeVariables;
    const inverseStep = 1 / this.step;
    for (let factor = 0, factorCount = graph.factorCount; factor < factorCount; factor++) {
      if (!awakeFactors[factor]) continue;
      awakeFactors[factor] = false;
      const first = graph.firstEdge[factor];
      const size = graph.firstEdge[factor + 1] - first;
      const literals = graph.literals.from(first);
      const shares = this.shares.from(first);
      const copies = this.copies.from(first);
      for (let i = 0; i < size; i++) {
        const variable = literals[i] >> 1;
        awakeVariables[variable] = true;
        copies[i] = reflect(literals[i], marginals[variable] + shares[i] * inverseStep);
      }
      project(graph.types[factor], copies, size);
      for (let i = 0; i < size; i++) copies[i] = reflect(literals[i], copies[i]);
    }
  }

  private reconcile(): void {
    const firstEntry = this.incidence.first;
    const edges = this.incidence.edges;
    const factors = this.incidence.factors;
    const marginals = this.marginals;
    const copies = this.copies;
    const shares = this.shares;
    const awakeFactors = this.awakeFactors;
    const awakeVariables = this.awakeVariables;
    const step = this.step;
    let primal: f64 = 0;
    let dual: f64 = 0;
    for (let variable = 0, count = this.subgraph.graph.variableCount; variable < count; variable++) {
      if (!awakeVariables[variable]) continue;
      const first = firstEntry[variable];
      const end = firstEntry[variable + 1];
      let sum: f64 = 0;
      for (let entry = first; entry < end; entry++) sum += copies[edges[entry]];
      const average = sum / f64(end - first);
      const move = average - marginals[variable];
      marginals[variable] = average;
      let disagreement: f64 = 0;
      for (let entry = first; entry < end; entry++) {
        const edge = edges[entry];
        const difference = copies[edge] - average;
        shares[edge] -= step * difference;
        disagreement += difference * difference;
      }
      primal += disagreement;
      dual += move * move * f64(end - first);
      awakeVariables[variable] = false;
      if (disagreement + move * move <= SETTLED) continue;
      for (let entry = first; entry < end; entry++) awakeFactors[factors[entry]] = true;
    }
    this.primalResidual = primal;
    this.dualResidual = dual;
  }
}

/** x for a plain literal and 1 - x for a negated one. */
function reflect(literal: i32, x: f64): f64 {
  return (literal & 1) !== 0 ? 1 - x : x;
}
