import type { Decoders } from "../../decode/index.js";
import type { DecoderModule } from "../../host/decoder-module.js";
import { compareObjectives, type Heat } from "../comparison.js";
import { measureModule } from "../measure-module.js";
import { race, roundOf } from "../timing.js";
import type { Workload } from "../workload.js";

/** Races `joint` against a user's decoder, whose answers may be approximate. */
export function raceModule(
  { name, problems }: Workload,
  decoders: Decoders,
  module: DecoderModule,
  seconds: number,
): Heat {
  const ours = roundOf(problems, (problem) => decoders.decode(problem));
  const { times, objectives } = measureModule(module, problems, (copies, call) =>
    race([ours, roundOf(copies, call)], seconds),
  );
  return {
    comparison: "joint-module",
    workload: name,
    task: "joint",
    microseconds: { ours: times[0]!, peer: times[1]! },
    answers: compareObjectives(
      problems.map((problem) => decoders.decode(problem).objective),
      objectives,
    ),
  };
}
