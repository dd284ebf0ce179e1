// AD³ on one graph. Most graphs close in a few iterations, when the rounded marginals reach the dual bound. The
// others go on to branch and bound.
import { BranchAndBound, CHECK_INTERVAL } from "./branch-and-bound";
import { lesser } from "./factors";
import { Graph } from "./graph";
import { Incumbent } from "./incumbent";
import { Relaxation } from "./relaxation";
import { roundEach, roundedScore } from "./round";
import { Solution } from "./solution";

/** The most iterations before branch and bound is set up. Among them, the bound is computed once in OPENING_INTERVAL. */
const OPENING_ITERATIONS = 24;
const OPENING_INTERVAL = 2;

@unmanaged
export class Search {
  private graph: Graph;
  private room: Graph;
  private budget: i32;
  private incumbent: Incumbent;
  private relaxation: Relaxation;
  private branching: BranchAndBound | null = null;

  /** Allocates enough for `room`. `graph` may change within that size, before each `run`. */
  constructor(graph: Graph, room: Graph, budget: i32) {
    this.graph = graph;
    this.room = room;
    this.budget = budget;
    this.incumbent = new Incumbent(room.variableCount);
    this.relaxation = new Relaxation(graph, room);
  }

  /** The best assignment that `budget` iterations find. The next run overwrites it. */
  run(): Solution {
    const graph = this.graph;
    const incumbent = this.incumbent;
    const solution = incumbent.solution;
    const scale = rootMeanSquare(graph);
    incumbent.reset(scale, f64(graph.edgeCount) / f64(this.room.edgeCount));
    this.relaxation.start(scale);
    const bound = this.open();
    if (!incumbent.mayImprove(bound)) {
      solution.bound = solution.objective;
      return solution;
    }
    let branching = this.branching;
    if (!branching) branching = new BranchAndBound(graph, this.room, this.relaxation, incumbent, this.budget);
    this.branching = branching;
    branching.run(bound);
    return solution;
  }

  /** Iterates on the whole graph until it is closed, or for OPENING_ITERATIONS, and returns its bound. */
  private open(): f64 {
    const relaxation = this.relaxation;
    const incumbent = this.incumbent;
    const solution = incumbent.solution;
    const limit = min(OPENING_ITERATIONS, this.budget);
    let bound: f64 = Infinity;
    while (solution.iterations + OPENING_INTERVAL <= limit && incumbent.mayImprove(bound)) {
      for (let i = 0; i < OPENING_INTERVAL; i++) relaxation.iterate();
      solution.iterations += OPENING_INTERVAL;
      bound = lesser(bound, relaxation.bound());
      const score = roundedScore(this.graph, relaxation);
      if (incumbent.reaches(score, bound)) roundEach(this.graph, relaxation, score, solution);
      if (solution.iterations % CHECK_INTERVAL === 0) relaxation.adaptStep();
    }
    return bound;
  }
}

/** The typical size of a score. The plain mean gives too small a step where a few scores decide among many tiny ones. */
function rootMeanSquare(graph: Graph): f64 {
  let sum: f64 = 0;
  for (let v = 0; v < graph.variableCount; v++) sum += graph.scores[v] * graph.scores[v];
  return sum > 1e-200 ? sqrt(sum / f64(graph.variableCount)) : 1e-100;
}
