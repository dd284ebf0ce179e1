import { fileURLToPath } from "node:url";
import type { JointProblem } from "../decode/index.js";
import { type AnalyserSetup, startAnalyser } from "../host/start-analyser.js";
import type { System } from "../models/system.js";
import type { SentenceJob } from "../parser/analysis.js";
import type { Workload } from "./workload.js";

/** Model-written sentences in which one phrase is a vehicle, a weapon or a place, or a number is a value or a time. */
export const CLASHING_TEXT = fileURLToPath(new URL("../../bench/clashes.txt", import.meta.url));

/**
 * These replace a bundle's own settings. Doubtful targets and unlikely frames are kept, and a role is offered for a span
 * if it is a hundredth as likely as no role. Logarithms let such roles, and those frames, count.
 */
const LITTLE_PRUNING = {
  targetThreshold: 0.05,
  maxFrames: 8,
  minFrameRatio: 0,
  objective: "logarithms",
  emptyRoleWeight: 0.01,
  constraints: true,
} as const;
const BEST_PATHS = 20;

/** The joint problems that a bundle's real scores make when little is pruned. */
export async function recordHardWorkload(
  setup: AnalyserSetup,
  jobs: readonly SentenceJob[],
): Promise<Workload> {
  const { bundle } = setup;
  const { decoding, settings } = bundle.manifest;
  const manifest = {
    ...bundle.manifest,
    decoding: { ...decoding, ...LITTLE_PRUNING },
    settings: "bestPaths" in settings ? { ...settings, bestPaths: BEST_PATHS } : settings,
  };
  const problems: JointProblem[] = [];
  const analyser = await startAnalyser(
    { ...setup, bundle: { ...bundle, manifest }, decoder: "joint" },
    {
      system: withoutPredicates,
      jointDecoder: (decode) => (problem) => {
        problems.push(problem.toObjects());
        return decode(problem);
      },
    },
  );
  for (const job of jobs) await analyser.analyse(job);
  return { name: "real-hard", chains: [], beams: [], trees: [], problems };
}

/** A predicate has one roleset and no entity types, so its problems stay easy. */
function withoutPredicates(system: System): System {
  return {
    async *read(tokens) {
      for await (const window of system.read(tokens)) yield { ...window, predicates: undefined };
    },
  };
}
