import { Solution } from "../ad3/solution";
import { endOfArena, freeAfter } from "../arena";
import { allocate, Vector } from "../vector";
import { Decoder, decode } from "./decode";
import { PackedReader } from "./packed-reader";

/** src/decode/decode-packed.ts reads these fields by their offsets. */
@unmanaged
class PackedChoices {
  constructor(
    /** [problems]: a Solution each, without its values. */
    public solutions: Vector<u8>,
    /** [targets]: the chosen frame's place among the target's own. */
    public frames: Vector<i32>,
    /** [candidates]: 0 or 1. */
    public chosen: Vector<i8>,
  ) {}
}

/** Decodes each problem in turn, in the memory of the one before. It returns null if the tables are malformed. */
export function decodePacked(
  reader: PackedReader,
  decoder: Decoder,
  budget: i32,
  width: i32,
): PackedChoices | null {
  if (!reader.start(decoder === Decoder.Ad3 ? -Infinity : 0)) return null;
  const problemCount = i32(reader.problemRows);
  const chosen = allocate<i8>(reader.candidateRows + 16);
  for (let row: u32 = 0; row < reader.candidateRows; row += 16) chosen.setLanes(row, i8x16.splat(0));
  const solutions = allocate<u8>(problemCount * i32(offsetof<Solution>()));
  const choices = new PackedChoices(solutions, allocate<i32>(reader.targetRows), chosen);
  const problem = reader.problem;
  const end = endOfArena();
  let frames = choices.frames;
  for (let row = 0; row < problemCount; row++) {
    if (!reader.read(row)) return null;
    const choice = decode(problem, decoder, budget, width);
    const values = choice.solution.values;
    for (let target = 0; target < problem.targetCount; target++) {
      const frame = problem.frame(choice.frames[target]);
      frames[target] = choice.frames[target] - problem.firstFrame[target];
      let candidate = problem.candidate(frame.firstCandidate);
      for (let c = frame.firstCandidate, last = frame.endCandidate; c < last; c++, candidate = candidate.next)
        chosen[candidate.index] = values[c];
    }
    frames = frames.from(problem.targetCount);
    choice.solution.copyTo(solutions.address(row * i32(offsetof<Solution>())));
    freeAfter(end);
  }
  return reader.isAtEnd ? choices : null;
}
