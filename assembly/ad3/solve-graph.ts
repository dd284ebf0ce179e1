import { allocate, filled, Vector } from "../vector";
import { FactorType, Graph } from "./graph";
import { Parts } from "./parts";
import { Search } from "./search";
import { Solution, Status } from "./solution";

/**
 * The best assignment that `budget` iterations of AD³ find. An iteration is one of the whole graph, so each of its
 * parts may take that many, and the count is that of the slowest part.
 */
export function solveGraph(whole: Graph, budget: i32): Solution {
  whole.rewriteXorOut();
  const parts = new Parts(whole);
  const graph = parts.graph;
  const solution = new Solution(whole.variableCount);
  if (!parts.feasible) return infeasible(solution);
  const values = solution.values;
  let settled: f64 = 0;
  for (let variable = 0; variable < whole.variableCount; variable++) {
    const value = i32(!parts.isInPart(variable)) & i32(whole.scores[variable] > 0);
    values[variable] = i8(value);
    settled += f64(value) * whole.scores[variable];
  }
  solution.objective = 0;
  solution.bound = 0;
  solution.nodes = 1;

  let solver: PartSolver | null = null;
  for (let root = 0; root < graph.factorCount; root++) {
    if (!parts.beginsPart(root)) continue;
    if (parts.isAlone(root) && graph.types[root] <= FactorType.AtMostOne) {
      settled += solveLoneFactor(graph, root, values);
      continue;
    }
    if (!solver) solver = new PartSolver(parts, budget);
    if (!solver.solve(root, solution)) return infeasible(solution);
  }
  solution.objective += settled;
  solution.bound += settled;
  return solution;
}

function infeasible(solution: Solution): Solution {
  solution.objective = -Infinity;
  solution.bound = -Infinity;
  solution.status = Status.Infeasible;
  return solution;
}

/**
 * Sets the variables of an Xor or AtMostOne that shares none of them, and returns their score. It has no other factor
 * to agree with, so its best literal is the answer.
 */
function solveLoneFactor(graph: Graph, factor: i32, values: Vector<i8>): f64 {
  let bestGain: f64 = graph.types[factor] === FactorType.Xor ? -Infinity : 0;
  let best = -1;
  const first = graph.firstEdge[factor];
  const end = graph.firstEdge[factor + 1];
  for (let edge = first; edge < end; edge++) {
    const literal = graph.literals[edge];
    const gain = f64(1 - 2 * (literal & 1)) * graph.scores[literal >> 1];
    if (gain <= bestGain) continue;
    bestGain = gain;
    best = edge;
  }
  let score: f64 = 0;
  for (let edge = first; edge < end; edge++) {
    const literal = graph.literals[edge];
    const value = (literal & 1) ^ i32(edge === best);
    values[literal >> 1] = i8(value);
    score += f64(value) * graph.scores[literal >> 1];
  }
  return score;
}

/** Searches one part after another, in the same buffers. */
@unmanaged
class PartSolver {
  private parts: Parts;
  private part: Graph;
  private search: Search;
  private variables: Vector<i32>;
  private numbers: Vector<i32>;

  constructor(parts: Parts, budget: i32) {
    const graph = parts.graph;
    const part = graph.emptyTwin(allocate<f64>(graph.variableCount));
    this.parts = parts;
    this.part = part;
    this.search = new Search(part, graph, budget);
    this.variables = allocate<i32>(graph.variableCount);
    this.numbers = filled<i32>(graph.variableCount, -1);
  }

  /** Adds a part's answer to `total`. It returns false if the part is infeasible. */
  solve(root: i32, total: Solution): bool {
    const part = this.part;
    this.parts.extract(root, part, this.variables, this.numbers);
    const own = this.search.run();
    for (let v = 0; v < part.variableCount; v++) total.values[this.variables[v]] = own.values[v];
    total.objective += own.objective;
    total.bound += own.bound;
    total.iterations = max(total.iterations, own.iterations);
    total.nodes += own.nodes - 1;
    if (own.status === Status.Budget) total.status = Status.Budget;
    return own.status !== Status.Infeasible;
  }
}
