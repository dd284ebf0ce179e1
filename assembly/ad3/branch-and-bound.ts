// Depth-first branch and bound over AD³. A node is dropped only on a contradiction or a dual bound, and both
// hold at any iteration, so exactness never rests on the relaxation having converged.
import { allocate, Vector } from "../vector";
import { Assignment } from "./assignment";
import { Graph } from "./graph";
import { Incumbent } from "./incumbent";
import { Relaxation } from "./relaxation";
import { round, roundedScore } from "./round";
import { Solution, Status } from "./solution";
import { Subgraph } from "./subgraph";

/** The dual bound is computed once in this many iterations. */
export const CHECK_INTERVAL = 4;
/** A node that is still open after this many iterations is split. */
const NODE_ITERATIONS = 120;
/**
 * When the squared residuals sum to less than this, the relaxation has converged, and a node that is still
 * fractional is split.
 */
const CONVERGED: f64 = 5e-4;
/** A marginal this far from 0 and 1 counts as fractional. */
const FRACTIONAL: f64 = 0.1;

@unmanaged
export class BranchAndBound {
  private graph: Graph;
  private budget: i32;
  private incumbent: Incumbent;
  private solution: Solution;
  private assignment: Assignment;
  private subgraph: Subgraph;
  private relaxation: Relaxation;
  /** The stack of branches not yet taken: the literal, the assignment's size before it, and its bound. */
  private depth: i32 = 0;
  private literals: Vector<i32>;
  private sizes: Vector<i32>;
  private bounds: Vector<f64>;

  /** Allocates enough for `room`. `graph` may change within that size, before each `run`. */
  constructor(graph: Graph, room: Graph, relaxation: Relaxation, incumbent: Incumbent, budget: i32) {
    this.graph = graph;
    this.budget = budget;
    this.incumbent = incumbent;
    this.solution = incumbent.solution;
    this.assignment = new Assignment(graph, room);
    this.subgraph = new Subgraph(graph, room);
    this.relaxation = relaxation;
    this.literals = allocate<i32>(room.variableCount + 1);
    this.sizes = allocate<i32>(room.variableCount + 1);
    this.bounds = allocate<f64>(room.variableCount + 1);
  }

  /** Goes on from the relaxation as it stands, whose bound is given, and leaves the result in the incumbent. */
  run(rootBound: f64): void {
    const solution = this.solution;
    let bound = this.assignment.start() ? rootBound : -Infinity;
    this.depth = 0;
    while (bound > -Infinity) {
      bound = this.solveNode(bound);
      if (this.incumbent.mayImprove(bound)) {
        if (solution.iterations >= this.budget) {
          this.giveUp(bound);
          return;
        }
        const variable = this.mostFractional();
        if (variable >= 0) {
          const likelier = 2 * variable + i32(this.relaxation.marginal(variable) < 0.5);
          this.push(likelier ^ 1, bound);
          this.push(likelier, bound);
        }
      }
      bound = this.enterNextNode();
    }
    solution.bound = solution.objective;
    if (solution.objective === -Infinity) solution.status = Status.Infeasible;
  }

  /** Iterates until the node is closed or looks fractional, and returns its bound. */
  private solveNode(parentBound: f64): f64 {
    const relaxation = this.relaxation;
    const solution = this.solution;
    relaxation.restrict(this.subgraph, this.assignment);
    let bound = parentBound;
    for (let spent = 0; spent < NODE_ITERATIONS; spent += CHECK_INTERVAL) {
      const count = min(CHECK_INTERVAL, this.budget - solution.iterations);
      for (let i = 0; i < count; i++) relaxation.iterate();
      solution.iterations += count;
      bound = min(bound, relaxation.bound());
      if (!this.incumbent.mayImprove(bound)) return bound;
      if (count < CHECK_INTERVAL) break;
      if (this.incumbent.reaches(roundedScore(this.graph, relaxation), bound)) {
        round(this.graph, relaxation, this.assignment, solution);
        if (!this.incumbent.mayImprove(bound)) return bound;
      }
      const residual = relaxation.primalResidual + relaxation.dualResidual;
      if (residual < CONVERGED && (residual === 0 || this.isFractional())) break;
      relaxation.adaptStep();
    }
    round(this.graph, relaxation, this.assignment, solution);
    return bound;
  }

  private isFractional(): bool {
    const variable = this.mostFractional();
    return variable >= 0 && abs(this.relaxation.marginal(variable) - 0.5) < 0.5 - FRACTIONAL;
  }

  /**
   * The variable to branch on: the one whose marginal is nearest 0.5. It is -1 when every factor is decided,
   * in which case rounding has already found the node's best assignment.
   */
  private mostFractional(): i32 {
    let best = -1;
    let bestDistance: f64 = Infinity;
    for (let variable = 0; variable < this.graph.variableCount; variable++) {
      const distance = abs(this.relaxation.marginal(variable) - 0.5);
      if (distance >= bestDistance || this.relaxation.degrees[variable] === 0) continue;
      best = variable;
      bestDistance = distance;
    }
    return best;
  }

  private push(literal: i32, bound: f64): void {
    this.literals[this.depth] = literal;
    this.sizes[this.depth] = this.assignment.size;
    this.bounds[this.depth++] = bound;
  }

  /** Returns the bound that the next open node inherits, or -Infinity when there is none. */
  private enterNextNode(): f64 {
    while (this.depth > 0) {
      const top = --this.depth;
      if (!this.incumbent.mayImprove(this.bounds[top])) continue;
      this.assignment.undo(this.sizes[top]);
      if (!this.assignment.assume(this.literals[top])) continue;
      this.solution.nodes++;
      return this.bounds[top];
    }
    return -Infinity;
  }

  private giveUp(nodeBound: f64): void {
    const solution = this.solution;
    solution.status = Status.Budget;
    solution.bound = nodeBound;
    for (let i = 0; i < this.depth; i++) solution.bound = max(solution.bound, this.bounds[i]);
  }
}
