import { assessAnswer } from "../decode/assess-answer.js";
import { copyProblem } from "../decode/copy-problem.js";
import type { JointProblem } from "../decode/index.js";
import type { DecoderModule } from "../host/decoder-module.js";

/**
 * Times a user's decoder with `time`, which may call it any number of times on the copies that it is given.
 * The answers are checked before and after. The objectives are those of the later ones, so that a decoder whose
 * state goes stale is not credited with its first answers.
 */
export function measureModule<Times>(
  module: DecoderModule,
  problems: readonly JointProblem[],
  time: (copies: readonly JointProblem[], call: DecoderModule["unchecked"]) => Times,
): { times: Times; objectives: number[] } {
  for (const problem of problems) module.checked(problem);
  const copies = problems.map(copyProblem);
  const times = time(copies, module.unchecked);
  const objectives = problems.map(
    (problem, index) => assessAnswer(problem, module.checkedAgain(problem, copies[index]!)).objective,
  );
  return { times, objectives };
}
