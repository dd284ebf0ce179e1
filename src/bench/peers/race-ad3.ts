import { readFile, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { join } from "node:path";
import { assessAnswer, type JointAnswer } from "../../decode/assess-answer.js";
import { type Decoders, formatFactorGraphs, type JointGraph, type JointProblem } from "../../decode/index.js";
import { FramespanError } from "../../errors.js";
import { countAgreed, type Heat } from "../comparison.js";
import { isSameObjective } from "../optima.js";
import { runPeer } from "../run-peer.js";
import { median } from "../statistics.js";
import { ROUNDS, roundOf } from "../timing.js";
import type { Workload } from "../workload.js";

/**
 * Races `solveGraph` and `joint` against the reference solver, on the same pruned graphs. Its own timer drops
 * each graph's fraction of a millisecond, so its time is that of an exact run less that of a run with no
 * iterations, which starts, reads and writes just as much.
 */
export async function raceAd3(
  { name, problems }: Workload,
  decoders: Decoders,
  program: string,
  scratch: string,
  seconds: number,
): Promise<Heat[]> {
  const graphs = problems.map((problem) => decoders.factorGraph(problem, { prune: true }));
  const graphFile = join(scratch, "graphs.fg");
  const answerFile = join(scratch, "posteriors.txt");
  const run = (mode: string, output = devNull): Promise<number> =>
    runPeer("--ad3", program, [`--file_graphs=${graphFile}`, `--file_posteriors=${output}`, mode]);

  const content = formatFactorGraphs(graphs);
  await Promise.all([writeFile(graphFile, content), writeFile(answerFile, "")]);
  const firstRun = await run("--exact=true", answerFile);
  const posteriors = (await readFile(answerFile, "utf8"))
    .trim()
    .split(/(?:\r?\n){2,}/)
    .map((block) => block.split("\n").map(Number));
  if (!graphs.every(({ scores }, index) => posteriors[index]?.length === scores.length)) {
    throw new FramespanError(
      "INVALID_OPTION",
      `Expected --ad3 to name ad3_multi, but ${program} did not write a posterior for each variable.`,
    );
  }
  const theirs = problems.map((problem, index) => objectiveOf(problem, graphs[index]!, posteriors[index]!));

  // The graphs are repeated until solving outweighs the jitter of starting a process.
  const copies = Math.ceil((1e6 * seconds) / firstRun);
  await writeFile(graphFile, content.repeat(copies));
  const solveGraphs = roundOf(graphs, (graph) => decoders.solveGraph(graph));
  const decodeProblems = roundOf(problems, (problem) => decoders.decode(problem));
  for (const warmUp of [solveGraphs, decodeProblems]) warmUp(seconds);
  const turns: Record<"peer" | "ad3" | "joint", number>[] = [];
  while (turns.length < ROUNDS) {
    const solving = (await run("--exact=true")) - (await run("--max_iterations=0"));
    turns.push({
      peer: solving / (copies * graphs.length),
      ad3: solveGraphs(seconds / 4),
      joint: decodeProblems(seconds / 4),
    });
  }

  const heat = (comparison: "ad3" | "joint", task: string, ours: number[]): Heat => {
    const agreements = ours.map((objective, index) => isSameObjective(objective, theirs[index]!));
    const oursBetter = ours.filter(
      (objective, index) => !agreements[index] && objective > theirs[index]!,
    ).length;
    return {
      comparison,
      workload: name,
      task,
      microseconds: {
        ours: median(turns.map((turn) => turn[comparison])),
        peer: median(turns.map(({ peer }) => peer)),
      },
      answers: { ...countAgreed(agreements), oursBetter },
    };
  };
  return [
    heat(
      "ad3",
      "solve-graph",
      graphs.map((graph) => decoders.solveGraph(graph).objective),
    ),
    heat(
      "joint",
      "joint",
      problems.map((problem) => decoders.decode(problem).objective),
    ),
  ];
}

/** The objective of the rounded posteriors, or -Infinity if they break a constraint. */
function objectiveOf(problem: JointProblem, { variables }: JointGraph, posteriors: number[]): number {
  const chosen = variables.filter((_, variable) => posteriors[variable]! > 0.5);
  const frames = chosen.filter(({ candidate }) => candidate === undefined);
  const targets: JointAnswer["targets"] = frames.map(({ frame }) => ({ frame, candidates: [] }));
  for (const { target, frame, candidate } of chosen) {
    if (frames[target]?.target !== target || frames[target].frame !== frame) return -Infinity;
    if (candidate !== undefined) targets[target]!.candidates.push(candidate);
  }
  return assessAnswer(problem, { targets }).objective;
}
