import { existsSync, realpathSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Decoders, formatFactorGraphs } from "../../decode/index.js";
import { FramespanError } from "../../errors.js";
import type { Heat } from "../comparison.js";
import { runPeer } from "../run-peer.js";
import type { Workload } from "../workload.js";
import { type PeerSolver, raceSolver } from "./race-solver.js";
import { scoreValues } from "./score-values.js";

const TIMER_SOURCE = fileURLToPath(new URL("../../../bench/ad3_timer.cpp", import.meta.url));

/** The reference solver's `ad3_multi`, and our timer around its library, if that could be built. */
export interface Ad3Programs {
  solver: string;
  timer?: string | undefined;
}

/** Builds `bench/ad3_timer.cpp` against the library that AD3's Makefile leaves beside `ad3_multi`. */
export async function buildAd3Timer(solver: string, scratch: string): Promise<string | undefined> {
  if (!existsSync(solver)) return undefined;
  const sources = dirname(realpathSync(solver));
  const library = join(sources, "ad3", "libad3.a");
  if (!existsSync(library)) return undefined;
  const timer = join(scratch, "ad3_timer");
  const flags = ["-O3", "-std=c++14", "-I", sources, TIMER_SOURCE, library, "-o", timer];
  return runPeer("--ad3", "c++", flags).then(
    () => timer,
    () => undefined,
  );
}

/** Races `solveGraph`, `joint` and packed `joint` against the reference solver, on the same pruned graphs. */
export async function raceAd3(
  workload: Workload,
  decoders: Decoders,
  { solver, timer }: Ad3Programs,
  scratch: string,
  seconds: number,
): Promise<Heat[]> {
  const { problems } = workload;
  const graphs = problems.map((problem) => decoders.factorGraph(problem, { prune: true }));
  const graphFile = join(scratch, "graphs.fg");
  const resultFile = join(scratch, "posteriors.txt");
  const run = (mode: string, output = devNull): Promise<number> =>
    runPeer("--ad3", solver, [`--file_graphs=${graphFile}`, `--file_posteriors=${output}`, mode]);

  const content = formatFactorGraphs(graphs);
  await Promise.all([writeFile(graphFile, content), writeFile(resultFile, "")]);
  const firstRun = await run("--exact=true", resultFile);
  const posteriors = (await readFile(resultFile, "utf8"))
    .trim()
    .split(/(?:\r?\n){2,}/)
    .map((block) => block.split("\n").map(Number));
  if (!graphs.every(({ scores }, index) => posteriors[index]?.length === scores.length)) {
    throw new FramespanError(
      "INVALID_OPTION",
      `Expected --ad3 to name ad3_multi, but ${solver} did not write a posterior for each variable.`,
    );
  }
  const objectives = problems.map((problem, index) =>
    scoreValues(problem, graphs[index]!, posteriors[index]!),
  );

  const byTimer = (program: string): PeerSolver => ({
    objectives,
    method: "timed around the solver's call",
    async round(duration) {
      await runPeer("--ad3", program, [graphFile, resultFile, String(duration)]);
      return Number(await readFile(resultFile, "utf8"));
    },
  });
  // The program's own timer drops each graph's fraction of a millisecond. A run with no iterations starts, reads and
  // writes as much as an exact one, and the graphs are repeated until solving outweighs the jitter of that.
  const byDifference = async (): Promise<PeerSolver> => {
    const copies = Math.ceil((1e6 * seconds) / firstRun);
    await writeFile(graphFile, content.repeat(copies));
    return {
      objectives,
      method:
        "timed roughly, by the difference of two runs, for want of c++ or of ad3/libad3.a beside ad3_multi",
      round: async () =>
        ((await run("--exact=true")) - (await run("--max_iterations=0"))) / (copies * graphs.length),
    };
  };
  return raceSolver(
    workload,
    graphs,
    decoders,
    timer ? byTimer(timer) : await byDifference(),
    [
      ["ad3", "solve-graph"],
      ["joint", "joint"],
      ["joint-packed", "joint-batch"],
    ],
    seconds,
  );
}
