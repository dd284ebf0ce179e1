import { Beam } from "../beam/beam";
import { setBit } from "../beam/bit-set";
import { sort } from "../sort";
import { allocate, Vector } from "../vector";
import { Frame, Problem } from "./problem";

/**
 * Chooses a frame's arguments by beam search over its roles, with one candidate or none for each. Each
 * candidate has a bit in the beam's sets. Choosing one takes the bits of the later candidates that conflict
 * with it, which bars them.
 */
@unmanaged
export class BeamChooser {
  private problem: Problem;
  private width: i32;
  private words: i32;
  private beam: Beam;
  /** role << 32 | candidate, in order. */
  private keys: Vector<u64>;
  /** [steps]: where each role's candidates begin in `keys`, and the option taken. */
  private firstKeys: Vector<i32>;
  private options: Vector<i32>;
  /** The current role's options; the first is to leave it empty. */
  private scores: Vector<f64>;
  private needs: Vector<u64>;
  private takes: Vector<u64>;

  constructor(problem: Problem, width: i32) {
    const widest = problem.widestFrame();
    const words = (widest >> 6) + 1;
    this.problem = problem;
    this.width = width;
    this.words = words;
    this.beam = new Beam(width, words, widest, widest + 1);
    this.keys = allocate<u64>(widest);
    this.firstKeys = allocate<i32>(widest);
    this.options = allocate<i32>(widest);
    this.scores = allocate<f64>(widest + 1);
    this.needs = allocate<u64>((widest + 1) * words);
    this.takes = allocate<u64>((widest + 1) * words);
  }

  choose(frame: Frame, offered: Vector<i32>, count: i32, values: Vector<i8>): f64 {
    const keys = this.keys;
    for (let i = 0; i < count; i++)
      keys[i] = (u64(this.problem.candidate(offered[i]).role) << 32) | u64(offered[i]);
    sort(keys, count);
    this.beam.restart();
    let steps = 0;
    for (let first = 0, end = 0; first < count; first = end) {
      while (end < count && keys[end] >> 32 === keys[first] >> 32) end++;
      this.firstKeys[steps++] = first;
      this.describeOptions(frame, first, end, count);
      this.beam.advance(this.scores, this.needs, this.takes, end - first + 1, end === count ? 1 : this.width);
    }
    this.beam.trace(0, this.options);
    for (let step = 0; step < steps; step++) {
      if (this.options[step] > 0) values[i32(keys[this.firstKeys[step] + this.options[step] - 1])] = 1;
    }
    return this.beam.scores[0];
  }

  private describeOptions(frame: Frame, first: i32, end: i32, count: i32): void {
    const problem = this.problem;
    const bytes = 8 * (end - first + 1) * this.words;
    memory.fill(this.needs.address(0), 0, bytes);
    memory.fill(this.takes.address(0), 0, bytes);
    this.scores[0] = 0;
    for (let i = first; i < end; i++) {
      const option = i - first + 1;
      const candidate = problem.candidate(i32(this.keys[i]));
      this.scores[option] = candidate.score;
      setBit(this.needs.from(option * this.words), i);
      for (let later = end; later < count; later++) {
        if (problem.conflict(frame, candidate, problem.candidate(i32(this.keys[later])))) {
          setBit(this.takes.from(option * this.words), later);
        }
      }
    }
  }
}
