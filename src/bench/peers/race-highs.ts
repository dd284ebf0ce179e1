import type { Highs, ModelData } from "highs";
import type { Decoders, JointGraph } from "../../decode/index.js";
import type { Heat } from "../comparison.js";
import type { Workload } from "../workload.js";
import { raceSolver } from "./race-solver.js";
import { scoreValues } from "./score-values.js";

/** Exact, and without presolving or heuristics, which on graphs this small cost more than they save. */
const OPTIONS = {
  output_flag: false,
  mip_rel_gap: 0,
  mip_abs_gap: 0,
  dual_feasibility_tolerance: 1e-10,
  presolve: "off",
  mip_heuristic_run_feasibility_jump: false,
  mip_heuristic_run_rins: false,
  mip_heuristic_run_rens: false,
  mip_heuristic_run_root_reduced_cost: false,
};

/** HiGHS, or undefined if its package is not installed. Only this benchmark would use it, so we do not depend on it. */
export async function loadHighs(): Promise<Highs | undefined> {
  try {
    const { default: loader } = await import("highs");
    // The package's types describe its CommonJS build, where the function is one level down.
    return await (loader as unknown as typeof loader.default)();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}

/**
 * Races `joint` against an exact ILP solver, on the pruned graphs. HiGHS solves the linear relaxation first, and the
 * integer program only if that is fractional, which is much faster than always doing so. Only its runs are timed.
 */
export async function raceHighs(
  workload: Workload,
  decoders: Decoders,
  highs: Highs,
  seconds: number,
): Promise<Heat[]> {
  const { problems } = workload;
  const graphs = problems.map((problem) => decoders.factorGraph(problem, { prune: true }));
  const programs = graphs.map((graph) => programOf(graph, highs));
  const model = highs.createModel();
  const fractional = new Set<ModelData>();
  let spent = 0;
  const run = (program: ModelData): Float64Array => {
    model.passModel(program);
    const start = performance.now();
    model.run();
    spent += performance.now() - start;
    return model.getSolution().colValue;
  };
  const solve = (program: ModelData): Float64Array => {
    const relaxed = run(program);
    if (relaxed.every((value) => Math.abs(value - Math.round(value)) < 1e-9)) return relaxed;
    fractional.add(program);
    const integrality = new Int32Array(program.numCols).fill(highs.constants.variableType.integer);
    return run({ ...program, integrality });
  };
  const round = (duration: number): number => {
    let passes = 0;
    for (spent = 0; passes === 0 || spent < 1000 * duration; passes++)
      for (const program of programs) solve(program);
    return (1000 * spent) / (passes * programs.length);
  };
  try {
    model.options.set(OPTIONS);
    const objectives = problems.map((problem, index) =>
      scoreValues(problem, graphs[index]!, solve(programs[index]!)),
    );
    // V8 optimises a WASM function only once it has run for a while.
    round(2 * seconds);
    const heats = await raceSolver(
      workload,
      graphs,
      decoders,
      { objectives, round },
      [["joint-highs", "joint-batch"]],
      seconds,
    );
    return heats.map((heat) => ({ ...heat, fractional: fractional.size }));
  } finally {
    model.dispose();
  }
}

/** A row for each factor, which is an XOR or an ATMOSTONE. A negated literal is 1 - x, whose 1 moves to the bounds. */
function programOf({ scores, factors }: JointGraph, highs: Highs): ModelData {
  const size = { numCols: scores.length, numRows: factors.length };
  const literals = factors.flatMap((factor) => factor.literals);
  const starts = [0];
  for (const factor of factors) starts.push(starts.at(-1)! + factor.literals.length);
  const rowUpper = factors.map((factor) => 1 - factor.literals.filter((literal) => literal < 0).length);
  return {
    ...size,
    sense: highs.constants.objectiveSense.maximize,
    colCost: scores,
    colLower: new Float64Array(scores.length),
    colUpper: new Float64Array(scores.length).fill(1),
    rowLower: factors.map(({ type }, row) => (type === "XOR" ? rowUpper[row]! : -highs.infinity)),
    rowUpper,
    matrix: {
      ...size,
      format: "csr",
      starts,
      indices: literals.map((literal) => Math.abs(literal) - 1),
      values: literals.map(Math.sign),
    },
  };
}
