import type { Decoders } from "../decode/index.js";
import { mean } from "./statistics.js";
import type { Workload } from "./workload.js";

/**
 * How many inputs a workload has of each kind, and their mean sizes. `solvedBy` counts the paths of `joint`, and
 * `branched` the problems on whose whole graph AD³ has to branch.
 */
export function describeWorkload({ name, chains, trees, problems }: Workload, decoders: Decoders) {
  const graphs = problems.map((problem) => decoders.factorGraph(problem, { prune: true }));
  const solvedBy = { shortcut: 0, ad3: 0 };
  for (const problem of problems) solvedBy[decoders.decode(problem).solvedBy as keyof typeof solvedBy]++;
  return {
    name,
    tables: {
      count: chains.length,
      tokens: mean(chains.map(({ scores }) => scores.length)),
      roles: mean(chains.map(({ scores }) => scores.roleCount)),
      spans: mean(chains.map(({ spans }) => spans.length)),
    },
    trees: { count: trees.length, tokens: mean(trees.map(({ length }) => length)) },
    problems: {
      count: problems.length,
      targets: mean(problems.map(({ targets }) => targets.length)),
      variables: mean(graphs.map(({ scores }) => scores.length)),
      factors: mean(graphs.map(({ factors }) => factors.length)),
      solvedBy,
      branched: graphs.filter((graph) => decoders.solveGraph(graph).nodes > 1).length,
    },
  };
}
