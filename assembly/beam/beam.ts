// SEMAFOR's beam search (Kshirsagar et al. 2015, Section 3.1). A hypothesis takes one option at each step,
// and scores their sum. Constraints are bit sets: an option `takes` some bits, such as its tokens, and is
// allowed only if no earlier option took a bit that it `needs`.
//
// The beam is kept sorted, so each option's extensions are sorted too. A step merges those lists and stops
// when the next beam is full, without scoring the rest.
import { allocate, Vector } from "../vector";
import { Frontier } from "./frontier";

@unmanaged
export class Beam {
  /** The number of hypotheses, which are in order, best first. */
  size: i32 = 1;
  /** `advance` keeps no extension that scores this or less. */
  floor: f64 = -Infinity;
  /** [width] */
  scores: Vector<f64>;
  private width: i32;
  private words: i32;
  private steps: i32 = 0;
  /** [width, words]: the bits that each hypothesis has taken. */
  private taken: Vector<u64>;
  private nextScores: Vector<f64>;
  private nextTaken: Vector<u64>;
  /** [steps, width]: option << 32 | the hypothesis that it extended. */
  private history: Vector<u64>;
  private frontier: Frontier;

  constructor(width: i32, words: i32, maxSteps: i32, maxOptions: i32) {
    this.scores = allocate<f64>(width);
    this.width = width;
    this.words = words;
    this.taken = allocate<u64>(width * words);
    this.nextScores = allocate<f64>(width);
    this.nextTaken = allocate<u64>(width * words);
    this.history = allocate<u64>(maxSteps * width);
    this.frontier = new Frontier(maxOptions);
    this.restart();
  }

  restart(): void {
    this.size = 1;
    this.steps = 0;
    this.floor = -Infinity;
    this.scores[0] = 0;
    for (let word = 0; word < this.words; word++) this.taken[word] = 0;
  }

  /** Keeps the best `keep` extensions. `needs` and `takes` are [count, words]; -Infinity forbids an option. */
  advance(optionScores: Vector<f64>, needs: Vector<u64>, takes: Vector<u64>, count: i32, keep: i32): void {
    const frontier = this.frontier;
    const scores = this.scores;
    const taken = this.taken;
    const nextScores = this.nextScores;
    const nextTaken = this.nextTaken;
    const words = this.words;
    const size = this.size;
    const history = this.history.from(this.steps++ * this.width);
    const floor = this.floor;
    frontier.size = 0;
    for (let option = 0; option < count && size > 0; option++) {
      const score = scores[0] + optionScores[option];
      if (score > floor) frontier.add(score, u64(option) << 32);
    }
    frontier.order();

    let kept = 0;
    while (kept < keep && frontier.size > 0 && frontier.scores[0] > floor) {
      const pair = frontier.pairs[0];
      const option = i32(pair >> 32);
      const needed = needs.from(option * words);
      let hypothesis = i32(pair);
      // Hypothesis 0 was put on the frontier without a check for conflicts. Later ones are checked below.
      if (hypothesis > 0 || !intersects(taken, needed, words)) {
        for (let word = 0; word < words; word++) {
          nextTaken[kept * words + word] = taken[hypothesis * words + word] | takes[option * words + word];
        }
        nextScores[kept] = frontier.scores[0];
        history[kept++] = pair;
      }
      hypothesis++;
      while (hypothesis < size && intersects(taken.from(hypothesis * words), needed, words)) hypothesis++;
      if (hypothesis === size) frontier.removeTop();
      else frontier.sink(0, scores[hypothesis] + optionScores[option], (u64(option) << 32) | u64(hypothesis));
    }

    this.size = kept;
    this.scores = nextScores;
    this.taken = nextTaken;
    this.nextScores = scores;
    this.nextTaken = taken;
  }

  /**
   * Extends the best hypothesis in place by its best allowed option, without recording it. If none is
   * allowed, its score becomes -Infinity.
   */
  advanceGreedily(optionScores: Vector<f64>, bits: Vector<u64>, count: i32): void {
    const taken = this.taken;
    const words = this.words;
    let best: f64 = -Infinity;
    let chosen = 0;
    for (let option = 0; option < count; option++) {
      if (optionScores[option] <= best || intersects(taken, bits.from(option * words), words)) continue;
      best = optionScores[option];
      chosen = option;
    }
    this.scores[0] += best;
    for (let word = 0; word < words; word++) taken[word] |= bits[chosen * words + word];
  }

  /** Writes the option that a hypothesis took at each step. */
  trace(rank: i32, options: Vector<i32>): void {
    let hypothesis = rank;
    for (let step = this.steps - 1; step >= 0; step--) {
      const pair = this.history[step * this.width + hypothesis];
      options[step] = i32(pair >> 32);
      hypothesis = i32(pair);
    }
  }
}

function intersects(a: Vector<u64>, b: Vector<u64>, words: i32): bool {
  let common = a[0] & b[0];
  for (let word = 1; word < words; word++) common |= a[word] & b[word];
  return common !== 0;
}

export function setBit(bits: Vector<u64>, index: i32): void {
  bits[index >> 6] |= u64(1) << u64(index);
}
