import type { Decoders } from "../../decode/index.js";
import { areSameMarginals, type ComparisonName, countAgreed, type Heat } from "../comparison.js";
import { isSameObjective } from "../optima.js";
import { race, roundOf } from "../timing.js";
import type { Workload } from "../workload.js";
import { PlainBeam } from "./plain-beam.js";
import { PlainCrf } from "./plain-crf.js";

/** Races token marginals and beam search against versions in TypeScript. */
export function raceTypeScript(
  { name, chains, beams }: Workload,
  decoders: Decoders,
  seconds: number,
): Heat[] {
  const heat = <Input, Answer>(
    comparison: ComparisonName,
    task: string,
    inputs: readonly Input[],
    [ourCall, peerCall]: [(input: Input) => Answer, (input: Input) => Answer],
    agree: (ours: Answer, theirs: Answer) => boolean,
  ): Heat => {
    const [ours, peer] = race([roundOf(inputs, ourCall), roundOf(inputs, peerCall)], seconds);
    const answers = countAgreed(inputs.map((input) => agree(ourCall(input), peerCall(input))));
    return { comparison, workload: name, task, microseconds: { ours: ours!, peer: peer! }, answers };
  };
  const plainCrf = new PlainCrf();
  const plainBeam = new PlainBeam();
  return [
    heat(
      "crf-typescript",
      "crf-token-marginals",
      chains,
      [({ scores }) => decoders.tokenMarginals(scores), ({ scores }) => plainCrf.tokenMarginals(scores)],
      areSameMarginals,
    ),
    heat(
      "beam-typescript",
      "beam-search",
      beams,
      [(beam) => decoders.beamSearch(beam)[0]!, (beam) => plainBeam.search(beam)],
      (ours, theirs) => isSameObjective(ours.score, theirs.score),
    ),
  ];
}
