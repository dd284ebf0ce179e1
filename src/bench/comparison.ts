import { isSameObjective } from "./optima.js";
import type { Workload } from "./workload.js";

const PEERS = {
  ad3: "the C++ AD3, exact mode",
  joint: "the C++ AD3, exact mode",
  "joint-packed": "the C++ AD3, exact mode",
  "joint-highs": "HiGHS, an exact ILP solver, in WASM",
  "crf-torch": "pytorch-crf, in batches",
  "crf-typescript": "typed-array TypeScript",
  "beam-typescript": "typed-array TypeScript",
  "pipeline-encoder": "the bare encoder",
  "pipeline-t5": "a stand-in for frame-semantic-transformer: a T5 of its shape, with random weights",
  "joint-module": "your decoder",
};

export type ComparisonName = keyof typeof PEERS;

/** One task on one workload, done by us and by a peer. */
export interface Heat {
  comparison: ComparisonName;
  workload: Workload["name"];
  task: string;
  /** The mean for one input. */
  microseconds: { ours: number; peer: number };
  /** `oursBetter` counts the disagreements that we win, where answers have an objective. */
  answers: { compared: number; agreed: number; oursBetter?: number };
  /** How the peer was timed, where there is more than one way. */
  method?: string | undefined;
  /** From HiGHS: the graphs whose linear relaxation is fractional, on which any exact solver must do more. */
  fractional?: number;
}

export interface Comparison {
  name: ComparisonName;
  peer: string;
  /** The peer's time over ours on the real workload, for the task on which we do worst. Null if skipped. */
  ratio: number | null;
  /** Why there is no ratio. */
  skipped?: string;
  heats: (Omit<Heat, "comparison"> & { ratio: number })[];
}

export function comparisonsOf(
  all: readonly Heat[],
  reasons: Partial<Record<ComparisonName, string>>,
): Comparison[] {
  return (Object.entries(PEERS) as [ComparisonName, string][]).map(([name, peer]) => {
    const heats = all.flatMap(({ comparison, ...heat }) =>
      comparison === name ? { ...heat, ratio: heat.microseconds.peer / heat.microseconds.ours } : [],
    );
    const ratios = heats.filter(({ workload }) => workload === "real").map(({ ratio }) => ratio);
    if (ratios.length === 0) return { name, peer, ratio: null, skipped: reasons[name], heats };
    const ratio = Math.min(...ratios);
    // The reference AD³'s time may be the difference of two runs, so noise can make it negative.
    if (ratio <= 0)
      return { name, peer, ratio: null, skipped: "The peer's time was lost in the noise.", heats };
    return { name, peer, ratio, heats };
  });
}

export function countAgreed(agreements: readonly boolean[]): Heat["answers"] {
  return { compared: agreements.length, agreed: agreements.filter(Boolean).length };
}

/** Compares our objective for each problem with a peer's. */
export function compareObjectives(ours: readonly number[], theirs: readonly number[]): Heat["answers"] {
  const agreements = ours.map((objective, index) => isSameObjective(objective, theirs[index]!));
  const better = ours.filter((objective, index) => !agreements[index] && objective > theirs[index]!);
  return { ...countAgreed(agreements), oursBetter: better.length };
}

/** Whether two tables of marginals agree, allowing for 32-bit floats that were summed in different orders. */
export function areSameMarginals(ours: Float32Array, theirs: ArrayLike<number>): boolean {
  return (
    ours.length === theirs.length && ours.every((value, index) => Math.abs(value - theirs[index]!) <= 1e-3)
  );
}
