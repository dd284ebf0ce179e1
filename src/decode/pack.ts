import { badList } from "./checks.js";
import type { JointProblem } from "./joint-problem.js";
import type { PackedProblems } from "./packed-problems.js";
import { ProblemPacker } from "./problem-packer.js";
import type { Wasm } from "./wasm.js";
import { writeProblem } from "./write-problem.js";

export function pack(wasm: Wasm, problems: readonly JointProblem[]): PackedProblems {
  if (!Array.isArray(problems)) throw badList("problems", problems);
  const packer = new ProblemPacker();
  for (const [index, problem] of (problems as readonly JointProblem[]).entries()) {
    checkProblem(wasm, problem, index);
    packer.addProblem();
    for (const { frames } of problem.targets) {
      packer.addTarget();
      for (const { score, roles, excludes, candidates } of frames) {
        packer.addFrame(score, excludes);
        for (const { role, spans, score } of candidates) {
          const pieces = spans.toSorted((left, right) => left.start - right.start);
          packer.addCandidate(role, roles[role]!, pieces, score);
        }
      }
    }
  }
  // Copies, so that each table has a buffer of its own size to save or send.
  const tables = Object.entries(packer.packed).map(([name, table]) => [name, table.slice()]);
  return Object.fromEntries(tables);
}

/** Has the checks of `decode` run, since a typed array would silently turn a bad value into a good one. */
function checkProblem(wasm: Wasm, problem: JointProblem, index: number): void {
  try {
    writeProblem(wasm, problem, false);
  } catch (error) {
    (error as Error).message = `In problems[${index}]: ${(error as Error).message}`;
    throw error;
  }
}
