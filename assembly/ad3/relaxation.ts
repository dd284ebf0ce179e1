// AD³ (Martins et al., JMLR 2015): the alternating directions method of multipliers on a graph's linear
// relaxation. Each factor keeps its own copy q of its literals, p is the average of the copies, and each
// edge has a share η · u of its literal's score, where η is the step. One iteration is
//   u ← u - (q - p),   q ← the projection of p + u onto the factor,   p ← the average of q.
// A variable's shares always sum to its score, so the factors' best scores under them bound the optimum.
//
// A factor whose copy equals p would repeat itself, so it sleeps until one of its variables moves.
import { allocate, fill, Vector } from "../vector";
import { Assignment, FREE } from "./assignment";
import { BLOCK, Blocks, gather, maxOfLanes, sumOfLanes, swapLanes } from "./blocks";
import { bestOfOr, floorOf, project, simplexThresholdOfBlock } from "./factors";
import { FactorType, Graph } from "./graph";
import { Subgraph } from "./subgraph";

/** A squared difference below this is rounding error, and counts as no change. */
const SETTLED: f64 = 1e-28;
/** The step doubles when the primal residual is this many times the dual, and halves the other way round. */
const RAISING_IMBALANCE: f64 = 1000;
const LOWERING_IMBALANCE: f64 = 50;
/** The marginal that every variable starts from. It is below 0.5 because most variables end up false. */
const FIRST_MARGINAL: f64 = 0.4;
/** The first, least and greatest step, as multiples of the typical size of a score. */
const FIRST_STEP: f64 = 1.5;
const LEAST_STEP: f64 = 1e-10;
const GREATEST_STEP: f64 = 1e3;

@unmanaged
export class Relaxation {
  /** Σ (q - p)² in the last iteration: how far the factors disagree. */
  primalResidual: f64 = 0;
  /** Σ (p - previous p)², over edges. */
  dualResidual: f64 = 0;
  /** [variables]: the number of its undecided factors. */
  degrees: Vector<i32>;
  /** The score of the variables that are in no undecided factor. */
  private constant: f64 = 0;
  private step: f64 = 0;
  private scale: f64 = 0;
  private whole: Graph;
  /** The factors that are iterated: `whole` at first, and a subgraph after `restrict`. */
  private graph: Graph;
  private blocks: Blocks;
  /** [literals]: p. */
  private marginals: Vector<f64>;
  /** [literals]: how much the sum of its copies has changed since p was last averaged. */
  private changes: Vector<f64>;
  /** [variables]: 1 over its degree. */
  private inverseDegrees: Vector<f64>;
  /** [slots]: q and u. */
  private copies: Vector<f64>;
  private shares: Vector<f64>;
  /** [edges of the whole graph]: η · u, kept from node to node. */
  private savedShares: Vector<f64>;
  /** [factors] */
  private awake: Vector<bool>;
  private point: Vector<f64>;

  /** Allocates enough for `room`. `whole` may change within that size, before each `start`. */
  constructor(whole: Graph, room: Graph) {
    const blocks = new Blocks(room);
    // One more, for the dummy.
    const variables = room.variableCount + 1;
    this.whole = whole;
    this.graph = whole;
    this.blocks = blocks;
    this.degrees = allocate<i32>(variables);
    this.marginals = allocate<f64>(2 * variables);
    this.changes = allocate<f64>(2 * variables);
    this.inverseDegrees = allocate<f64>(variables);
    this.copies = allocate<f64>(blocks.capacity);
    this.shares = allocate<f64>(blocks.capacity);
    this.savedShares = allocate<f64>(room.edgeCount);
    this.awake = allocate<bool>(room.factorCount);
    this.point = allocate<f64>(variables + BLOCK);
  }

  @inline
  marginal(variable: i32): f64 {
    return this.marginals[2 * variable];
  }

  /** Starts on the whole graph, each of whose variables must be in a factor. `scale` is the typical size of a score. */
  start(scale: f64): void {
    const graph = this.whole;
    this.graph = graph;
    this.scale = scale;
    this.step = FIRST_STEP * scale;
    this.constant = 0;
    for (let v = 0; v < graph.variableCount; v++) {
      this.setMarginal(v, FIRST_MARGINAL);
      this.changes[2 * v] = graph.scores[v];
      this.degrees[v] = 0;
    }
    this.shareOut();
  }

  /**
   * Restricts the relaxation to the factors that `assignment` leaves undecided, with a warm start from the
   * last p and u. Every call after one `start` must have the same `subgraph`.
   */
  restrict(subgraph: Subgraph, assignment: Assignment): void {
    const graph = subgraph.graph;
    const origins = subgraph.origins;
    const saved = this.savedShares;
    const missing = this.changes;
    for (let factor = 0; factor < this.graph.factorCount; factor++) {
      const shares = this.sharesByEdge(factor);
      for (let e = this.graph.firstEdge[factor]; e < this.graph.firstEdge[factor + 1]; e++)
        saved[this.graph === graph ? origins[e] : e] = this.step * shares[e];
    }
    subgraph.restrict(assignment);
    this.graph = graph;
    for (let v = 0; v < graph.variableCount; v++) {
      missing[2 * v] = graph.scores[v];
      this.degrees[v] = 0;
    }
    for (let e = graph.edgeCount - 1; e >= 0; e--)
      missing[graph.literals[e] & ~1] -= f64(1 - 2 * (graph.literals[e] & 1)) * saved[origins[e]];
    this.shareOut();
    const inverseStep = 1 / this.step;
    for (let factor = 0; factor < graph.factorCount; factor++) {
      const shares = this.sharesByEdge(factor);
      for (let e = graph.firstEdge[factor]; e < graph.firstEdge[factor + 1]; e++)
        shares[e] += saved[origins[e]] * inverseStep;
    }
    this.constant = 0;
    for (let variable = 0; variable < graph.variableCount; variable++) {
      if (this.degrees[variable] > 0) continue;
      const value = assignment.values[variable];
      this.setMarginal(variable, f64(value === FREE ? graph.scores[variable] > 0 : value === 1));
      this.constant += this.marginal(variable) * graph.scores[variable];
    }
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
    const graph = this.graph;
    const firstSlot = this.blocks.firstSlot;
    const literals = this.blocks.literals;
    let total: f64 = 0;
    // s · ¬x = s - s · x, so the share s of each negated literal is taken off to leave a share of x alone.
    let negated = f64x2.splat(0);
    let slot = 0;
    for (let factor = 0, factorCount = graph.factorCount; factor < factorCount; factor++) {
      const type = graph.types[factor];
      const scores = this.point.from(-slot);
      const end = firstSlot[factor + 1];
      let best = floorOf(type);
      do {
        const low = this.nextShares(slot, literals);
        const high = this.nextShares(slot + 2, literals);
        const signs = i32x4.shr_s(i32x4.shl(literals.lanes(slot), 31), 31);
        const lowNegated = v128.and(low, v128.shuffle<i32>(signs, signs, 0, 0, 1, 1));
        const highNegated = v128.and(high, v128.shuffle<i32>(signs, signs, 2, 2, 3, 3));
        negated = f64x2.add(negated, f64x2.add(lowNegated, highNegated));
        best = f64x2.pmax(best, f64x2.pmax(low, high));
        scores.setLanes(slot, low);
        scores.setLanes(slot + 2, high);
        slot += BLOCK;
      } while (slot < end);
      if (type <= FactorType.AtMostOne) total += f64x2.extract_lane(maxOfLanes(best), 0);
      else total += bestOfOr(type, this.point, graph.firstEdge[factor + 1] - graph.firstEdge[factor]);
    }
    return this.constant + this.step * (total - sumOfLanes(negated));
  }

  /** u - (q - p), for two slots. */
  @inline
  private nextShares(slot: i32, literals: Vector<i32>): v128 {
    const marginals = gather(this.marginals, literals[slot], literals[slot + 1]);
    return f64x2.sub(this.shares.lanes(slot), f64x2.sub(this.copies.lanes(slot), marginals));
  }

  /** The shares, moved so that a factor's are at the indices of its edges. */
  @inline
  private sharesByEdge(factor: i32): Vector<f64> {
    return this.shares.from(this.blocks.firstSlot[factor] - this.graph.firstEdge[factor]);
  }

  @inline
  private setMarginal(variable: i32, value: f64): void {
    this.marginals[2 * variable] = value;
    this.marginals[2 * variable + 1] = 1 - value;
  }

  /**
   * Lays the graph out, sets q to p, and divides an amount equally among each variable's edges. The amounts are in
   * `changes`, at the variables' plain literals, and `degrees` must be 0.
   */
  private shareOut(): void {
    const graph = this.graph;
    const count = graph.variableCount;
    const literals = this.blocks.literals;
    const amounts = this.changes;
    const inverseStep = 1 / this.step;
    this.blocks.arrange(graph);
    for (let e = graph.edgeCount - 1; e >= 0; e--) this.degrees[graph.literals[e] >> 1] += 1;
    for (let v = 0; v < count; v++) {
      const inverseDegree = 1 / f64(max(this.degrees[v], 1));
      const share = amounts[2 * v] * inverseDegree * inverseStep;
      this.inverseDegrees[v] = inverseDegree;
      amounts[2 * v] = share;
      amounts[2 * v + 1] = -share;
    }
    amounts[2 * count] = -Infinity;
    this.marginals[2 * count] = 0;
    for (let slot = 0, end = this.blocks.firstSlot[graph.factorCount]; slot < end; slot += 2) {
      this.shares.setLanes(slot, gather(amounts, literals[slot], literals[slot + 1]));
      this.copies.setLanes(slot, gather(this.marginals, literals[slot], literals[slot + 1]));
    }
    for (let v = 0; v <= count; v++) amounts.setLanes(2 * v, f64x2.splat(0));
    fill<bool>(this.awake, graph.factorCount, true);
  }

  private multiplyStep(factor: f64): void {
    const shares = this.shares;
    const inverse = f64x2.splat(1 / factor);
    this.step *= factor;
    for (let slot = this.blocks.firstSlot[this.graph.factorCount] - 2; slot >= 0; slot -= 2)
      shares.setLanes(slot, f64x2.mul(shares.lanes(slot), inverse));
    fill<bool>(this.awake, this.graph.factorCount, true);
  }

  private solveFactors(): void {
    const graph = this.graph;
    const firstSlot = this.blocks.firstSlot;
    const awake = this.awake;
    const point = this.point;
    let residual: f64 = 0;
    for (let factor = 0, factorCount = graph.factorCount; factor < factorCount; factor++) {
      const first = firstSlot[factor];
      const slots = firstSlot[factor + 1] - first;
      const literals = this.blocks.literals.from(first);
      const shares = this.shares.from(first);
      const copies = this.copies.from(first);
      let squares = f64x2.splat(0);
      let at = 0;
      do {
        const low = this.updateShares(literals.from(at), shares.from(at), copies.from(at), point.from(at), 0);
        const high = this.updateShares(
          literals.from(at),
          shares.from(at),
          copies.from(at),
          point.from(at),
          2,
        );
        squares = f64x2.add(squares, f64x2.add(low, high));
        at += BLOCK;
      } while (at < slots);
      const unrest = sumOfLanes(squares);
      if (!awake[factor] && unrest <= SETTLED) continue;
      residual += unrest;

      const type = graph.types[factor];
      const threshold =
        slots === BLOCK && type <= FactorType.AtMostOne
          ? f64x2.pmax(simplexThresholdOfBlock(point.lanes(0), point.lanes(2)), floorOf(type))
          : f64x2.splat(project(type, point, graph.firstEdge[factor + 1] - graph.firstEdge[factor]));
      at = 0;
      do {
        const low = this.updateCopies(literals.from(at), copies.from(at), point.from(at), threshold, 0);
        const high = this.updateCopies(literals.from(at), copies.from(at), point.from(at), threshold, 2);
        squares = f64x2.add(squares, f64x2.add(low, high));
        at += BLOCK;
      } while (at < slots);
      awake[factor] = sumOfLanes(squares) > SETTLED;
    }
    this.primalResidual = residual > SETTLED ? residual : 0;
  }

  /** For the two slots from `at`: u ← u - (q - p), and the point to project is p + u. It returns (q - p)². */
  @inline
  private updateShares(
    literals: Vector<i32>,
    shares: Vector<f64>,
    copies: Vector<f64>,
    point: Vector<f64>,
    at: i32,
  ): v128 {
    const marginals = gather(this.marginals, literals[at], literals[at + 1]);
    const difference = f64x2.sub(copies.lanes(at), marginals);
    const share = f64x2.sub(shares.lanes(at), difference);
    shares.setLanes(at, share);
    point.setLanes(at, f64x2.add(marginals, share));
    return f64x2.mul(difference, difference);
  }

  /** For the two slots from `at`: q ← max(point - threshold, 0). It returns the squares of the changes. */
  @inline
  private updateCopies(
    literals: Vector<i32>,
    copies: Vector<f64>,
    point: Vector<f64>,
    threshold: v128,
    at: i32,
  ): v128 {
    const changes = this.changes;
    const copy = f64x2.pmax(f64x2.sub(point.lanes(at), threshold), f64x2.splat(0));
    const change = f64x2.sub(copy, copies.lanes(at));
    const one = literals[at];
    const other = literals[at + 1];
    copies.setLanes(at, copy);
    changes[one] += f64x2.extract_lane(change, 0);
    changes[other] += f64x2.extract_lane(change, 1);
    return f64x2.mul(change, change);
  }

  /** The two lanes are a variable's literals, which move by opposite amounts. */
  private average(): void {
    const inverseDegrees = this.inverseDegrees;
    const marginals = this.marginals;
    const changes = this.changes;
    let residual = f64x2.splat(0);
    for (let v = 0, count = this.graph.variableCount; v < count; v++) {
      const sums = changes.lanes(2 * v);
      const change = f64x2.sub(sums, swapLanes(sums));
      const move = f64x2.mul(change, v128.load64_splat(inverseDegrees.address(v)));
      changes.setLanes(2 * v, f64x2.splat(0));
      marginals.setLanes(2 * v, f64x2.add(marginals.lanes(2 * v), move));
      residual = f64x2.add(residual, f64x2.mul(change, move));
    }
    const sum = f64x2.extract_lane(residual, 0);
    this.dualResidual = sum > SETTLED ? sum : 0;
  }
}
