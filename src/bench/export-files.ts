import { copyProblem } from "../decode/copy-problem.js";
import { type Decoders, formatFactorGraphs } from "../decode/index.js";
import { sha256 } from "../sha256.js";
import { jsonLines } from "./json-lines.js";
import { problemOfBeam, solveExactly } from "./optima.js";
import type { Workload } from "./workload.js";

export interface ExportFiles {
  /** The content of each file, by its path. The last is `SHA256SUMS`, which lists the others. */
  files: [string, string][];
  /** The SHA-256 of `SHA256SUMS`. It is the same for two runs only if they have the same inputs. */
  checksum: string;
}

/** The workloads as files, each input with its optimum. docs/benchmarks.md describes them. */
export function exportFilesOf(workloads: readonly Workload[], decoders: Decoders): ExportFiles {
  const files = workloads.flatMap((workload) =>
    Object.entries(contentsOf(workload, decoders))
      .filter(([name]) => workload.name !== "real-hard" || name.startsWith("joint."))
      .map(([name, content]): [string, string] => [`${workload.name}/${name}`, content]),
  );
  const sums = files.map(([path, content]) => `${sha256(content)}  ${path}\n`).join("");
  return { files: [...files, ["SHA256SUMS", sums]], checksum: sha256(sums) };
}

function contentsOf(
  { chains, beams, trees, problems }: Workload,
  decoders: Decoders,
): Record<string, string> {
  return {
    "crf.jsonl": jsonLines(
      chains.map(({ scores, spans }) => ({
        ...scores,
        spans,
        objective: decoders.bestPaths(scores)[0]!.score,
        logPartition: decoders.logPartition(scores),
      })),
    ),
    "beam.jsonl": jsonLines(
      beams.map((beam) => {
        const { status, objective } = solveExactly(problemOfBeam(beam), decoders);
        return { ...beam, status, objective };
      }),
    ),
    "tree.jsonl": jsonLines(
      trees.map((tree) => ({
        ...tree,
        objective: decoders
          .bestTree(tree)
          .reduce((total, head, token) => total + tree.arcs[token * tree.length + head]!, 0),
      })),
    ),
    "joint.jsonl": jsonLines(
      problems.map((problem) => {
        const { status, objective } = solveExactly(problem, decoders);
        return { ...copyProblem(problem), status, objective };
      }),
    ),
    "joint.fg": formatFactorGraphs(problems.map((problem) => decoders.factorGraph(problem, { prune: true }))),
  };
}
