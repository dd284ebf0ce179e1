import type { Decoders, JointGraph } from "../../decode/index.js";
import { type ComparisonName, compareObjectives, type Heat } from "../comparison.js";
import { median } from "../statistics.js";
import { packedRoundOf, ROUNDS, type Round, roundOf } from "../timing.js";
import type { Workload } from "../workload.js";

/** Another exact solver, which has been given a workload's pruned graphs. */
export interface PeerSolver {
  /** Of its answer to each graph, or -Infinity if that breaks a constraint. */
  objectives: number[];
  /** Solves them all for about that many seconds, and gives the mean microseconds for one. */
  round(seconds: number): number | Promise<number>;
  /** How it is timed, where there is more than one way. */
  method?: string;
}

/** `joint-batch` is `joint` on all the problems, packed, in one call. */
type Task = "solve-graph" | "joint" | "joint-batch";

/** Races some of our exact decoders against one peer. All take turns. */
export async function raceSolver(
  { name, problems }: Workload,
  graphs: readonly JointGraph[],
  decoders: Decoders,
  peer: PeerSolver,
  entries: readonly [ComparisonName, Task][],
  seconds: number,
): Promise<Heat[]> {
  const packed = decoders.pack(problems);
  const tasks: Record<Task, { round: Round; answers(): { objective: number }[] }> = {
    "solve-graph": {
      round: roundOf(graphs, (graph) => decoders.solveGraph(graph)),
      answers: () => graphs.map((graph) => decoders.solveGraph(graph)),
    },
    joint: {
      round: roundOf(problems, (problem) => decoders.decode(problem)),
      answers: () => problems.map((problem) => decoders.decode(problem)),
    },
    "joint-batch": {
      round: packedRoundOf(packed, decoders),
      answers: () => decoders.decodePacked(packed).outcomes,
    },
  };
  const rounds = entries.map(([, task]) => tasks[task].round);
  for (const warmUp of rounds) warmUp(seconds / 2);
  const turns: { peer: number; ours: number[] }[] = [];
  while (turns.length < ROUNDS)
    turns.push({ peer: await peer.round(seconds / 4), ours: rounds.map((round) => round(seconds / ROUNDS)) });

  return entries.map(([comparison, task], entry) => {
    const ours = tasks[task].answers().map(({ objective }) => objective);
    return {
      comparison,
      workload: name,
      task,
      microseconds: {
        ours: median(turns.map(({ ours }) => ours[entry]!)),
        peer: median(turns.map(({ peer }) => peer)),
      },
      answers: compareObjectives(ours, peer.objectives),
      method: peer.method,
    };
  });
}
