import { times } from "../random.js";
import type { JointAnswer } from "./assess-answer.js";
import type { PackedSolutions } from "./decode-packed.js";
import type { JointCandidate, JointFrame, JointProblem } from "./joint-problem.js";
import { COLUMNS, type PackedProblems } from "./packed-problems.js";

export type PackedAnswer = Pick<PackedSolutions, "frames" | "chosen">;

/**
 * One packed problem as objects.
 *
 * @param rules For each frame, what the tables cannot give back: they omit the roles that have no candidate.
 */
export function unpackProblem(
  { targets, frames, frameScores, candidates, candidateScores, spans }: PackedProblems,
  rules: readonly Pick<JointFrame, "roles" | "excludes">[],
): JointProblem {
  let [frame, candidate, span] = [0, 0, 0];
  const nextCandidate = (): JointCandidate => ({
    role: candidates[COLUMNS.candidates * candidate]!,
    spans: times(candidates[COLUMNS.candidates * candidate + 3]!, () => ({
      start: spans[2 * span]!,
      end: spans[2 * span++ + 1]!,
    })),
    score: candidateScores[candidate++]!,
  });
  // The keys are written out because `...rules` gives each frame its own V8 object shape, which `decode` reads
  // three times slower.
  const nextFrame = (): JointFrame => ({
    roles: rules[frame]!.roles,
    excludes: rules[frame]!.excludes,
    score: frameScores[frame]!,
    candidates: times(frames[COLUMNS.frames * frame++]!, nextCandidate),
  });
  return { targets: Array.from(targets, (frameCount) => ({ frames: times(frameCount, nextFrame) })) };
}

/** An answer as `decodePacked` would give it. */
export function packAnswer(problem: JointProblem, { targets }: JointAnswer): PackedAnswer {
  const chosen = problem.targets.flatMap(({ frames }, target) => {
    const choice = targets[target]!;
    return frames.flatMap(({ candidates }, frame) =>
      candidates.map((_, index) => Number(frame === choice.frame && choice.candidates.includes(index))),
    );
  });
  return { frames: Int32Array.from(targets, ({ frame }) => frame), chosen: Uint8Array.from(chosen) };
}
