import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { CrfScores, Decoders } from "../../decode/index.js";
import { FramespanError } from "../../errors.js";
import { areSameMarginals, countAgreed, type Heat } from "../comparison.js";
import { jsonLines } from "../json-lines.js";
import { runPeer } from "../run-peer.js";
import { race, roundOf } from "../timing.js";
import type { Workload } from "../workload.js";

const SCRIPT = fileURLToPath(new URL("../../../bench/crf_torch.py", import.meta.url));

interface TaskResult {
  microseconds: number;
  answers: number[][];
}

/** Races token marginals and Viterbi against pytorch-crf. The script times itself, once its batches are made. */
export async function raceTorch(
  { name, chains }: Workload,
  decoders: Decoders,
  python: string,
  scratch: string,
  seconds: number,
): Promise<Heat[]> {
  const tables = chains.map(({ scores }) => scores);
  const tableFile = join(scratch, "crf.jsonl");
  const resultFile = join(scratch, "torch.json");
  await Promise.all([writeFile(tableFile, jsonLines(tables)), writeFile(resultFile, "")]);
  await runPeer("--python", python, [SCRIPT, tableFile, resultFile, String(4 * seconds)]);
  const written = await readFile(resultFile, "utf8");
  if (written === "")
    throw new FramespanError(
      "INVALID_OPTION",
      `Expected --python to name a Python, but ${python} wrote no results.`,
    );
  const { marginals, viterbi }: Record<"marginals" | "viterbi", TaskResult> = JSON.parse(written);

  const heat = <Answer>(
    task: string,
    peer: TaskResult,
    call: (table: CrfScores) => Answer,
    agree: (ours: Answer, theirs: number[]) => boolean,
  ): Heat => ({
    comparison: "crf-torch",
    workload: name,
    task,
    microseconds: { ours: race([roundOf(tables, call)], seconds)[0]!, peer: peer.microseconds },
    answers: countAgreed(tables.map((table, index) => agree(call(table), peer.answers[index]!))),
  });
  return [
    heat("crf-token-marginals", marginals, (table) => decoders.tokenMarginals(table), areSameMarginals),
    heat(
      "crf-viterbi",
      viterbi,
      (table) => decoders.bestPaths(table),
      ([best], labels) => String(best!.labels) === String(labels),
    ),
  ];
}
