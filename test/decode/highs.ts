// An independent oracle: a factor graph as an integer program, solved by HiGHS.
import loader from "highs";
import type { Factor, FactorGraph } from "../../src/decode/index.js";

// The package's types describe its CommonJS build, where the function is one level down.
const highs = await (loader as unknown as typeof loader.default)();

/** Exact, and without the heuristics, which on graphs this small cost more than the search. */
const OPTIONS = {
  mip_rel_gap: 0,
  mip_abs_gap: 0,
  presolve: "off",
  mip_heuristic_run_feasibility_jump: false,
  mip_heuristic_run_rins: false,
  mip_heuristic_run_rens: false,
  mip_heuristic_run_root_reduced_cost: false,
} as const;

/** The optimum of the graph and of its linear relaxation; -Infinity for one that is infeasible. */
export function solveWithHighs(graph: FactorGraph): { objective: number; relaxed: number } {
  const relaxation = solve(graph, false);
  return {
    objective: (relaxation.whole ? relaxation : solve(graph, true)).objective,
    relaxed: relaxation.objective,
  };
}

function solve({ scores, factors }: FactorGraph, binary: boolean): { objective: number; whole: boolean } {
  const names = Array.from(scores, (_, v) => `x${v + 1}`);
  const program = [
    "Maximize",
    ...names.map((name, v) => term(scores[v]!, name)),
    "Subject To",
    ...factors.flatMap(rowsOf),
    "Bounds",
    ...names.map((name) => `0 <= ${name} <= 1`),
    ...(binary ? ["Binary", ...names] : []),
    "End",
  ];
  const result = highs.solve(program.join("\n"), OPTIONS);
  if (result.Status === "Infeasible") return { objective: -Infinity, whole: true };
  if (result.Status !== "Optimal")
    throw new Error(`Expected HiGHS to finish, but it says "${result.Status}".`);
  const whole = Object.values(result.Columns).every(
    ({ Primal }) => Math.abs(Primal - Math.round(Primal)) < 1e-9,
  );
  return { objective: result.ObjectiveValue, whole };
}

function rowsOf({ type, literals }: Factor): string[] {
  const inputs = literals.slice(0, -1);
  const output = literals.at(-1)!;
  switch (type) {
    case "XOR":
      return [row(literals, "=")];
    case "ATMOSTONE":
      return [row(literals, "<=")];
    case "OR":
      return [row(literals, ">=")];
    case "XOROUT":
      return [row([...inputs, -output], "=")];
    case "OROUT":
      return [row([...inputs, -output], ">="), ...inputs.map((input) => row([-input, output], ">="))];
  }
}

/** Compares the number of true literals with 1. */
function row(literals: readonly number[], relation: string): string {
  const terms = literals.map((literal) => term(Math.sign(literal), `x${Math.abs(literal)}`));
  return `${terms.join(" ")} ${relation} ${1 - literals.filter((literal) => literal < 0).length}`;
}

function term(weight: number, name: string): string {
  return `${weight < 0 ? "-" : "+"} ${Math.abs(weight)} ${name}`;
}
