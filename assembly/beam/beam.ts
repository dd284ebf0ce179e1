// SEMAFOR's beam search (Kshirsagar et al. 2015, Section 3.1). A hypothesis takes one option at each step,
// and scores their sum. Constraints are bit sets: an option `takes` some bits, such as its tokens, and is
// allowed only if no earlier option took a bit that it `needs`.
//
// The beam is kept sorted, so each option's extensions are sorted too. A step merges those lists and stops
// when the next beam is full, without scoring the rest.
import { allocate, fill, Vector } from "../vector";
import { intersects, unite } from "./bit-set";
import { Cursor, cursorAt, LOOKAHEAD } from "./cursor";
import { Frontier, keyOf } from "./frontier";

@unmanaged
export class Beam {
  /** The number of hypotheses, which are in order, best first. */
  size: i32 = 1;
  /** `advance` keeps no extension that scores this or less. */
  floor: f64 = -Infinity;
  /** [width + 1]. After the last hypothesis comes one that takes no bits and scores -Infinity, which ends each search. */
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
  /** [leaves of the frontier] */
  private cursors: Vector<u8>;

  constructor(width: i32, words: i32, maxSteps: i32, maxOptions: i32) {
    this.scores = allocate<f64>(width + 1);
    this.width = width;
    this.words = words;
    this.taken = allocate<u64>((width + LOOKAHEAD) * words);
    this.nextScores = allocate<f64>(width + 1);
    this.nextTaken = allocate<u64>((width + LOOKAHEAD) * words);
    this.history = allocate<u64>(maxSteps * width);
    this.frontier = new Frontier(maxOptions);
    this.cursors = allocate<u8>(maxOptions * i32(offsetof<Cursor>()));
    this.restart();
  }

  restart(): void {
    this.size = 1;
    this.steps = 0;
    this.floor = -Infinity;
    this.scores[0] = 0;
    this.scores[1] = -Infinity;
    fill<u64>(this.taken, 2 * this.words, 0);
  }

  /**
   * Keeps the best `keep` extensions. `needs` and `takes` are [count, words], and -Infinity forbids an option.
   * Option 0 must need nothing.
   */
  advance(optionScores: Vector<f64>, needs: Vector<u64>, takes: Vector<u64>, count: i32, keep: i32): void {
    // Inlining gives the usual case, of one word, a copy with no loops over words.
    if (this.words === 1) this.merge(optionScores, needs, takes, count, keep, 1);
    else this.merge(optionScores, needs, takes, count, keep, this.words);
    const scores = this.scores;
    const taken = this.taken;
    this.scores = this.nextScores;
    this.taken = this.nextTaken;
    this.nextScores = scores;
    this.nextTaken = taken;
    this.scores[this.size] = -Infinity;
    fill<u64>(this.taken.from(this.size * this.words), this.words, 0);
  }

  @inline
  private merge(
    optionScores: Vector<f64>,
    needs: Vector<u64>,
    takes: Vector<u64>,
    count: i32,
    keep: i32,
    words: i32,
  ): void {
    const frontier = this.frontier;
    const scores = this.scores;
    const taken = this.taken;
    const cursors = this.cursors;
    const size = this.size;
    // Option 0 extends every hypothesis, so it may fill the next beam by itself down to some score.
    const assured = scores[min(keep - 1, size)] + optionScores[0];
    const least = max(assured, this.floor);
    let leaves = 1;
    cursorAt(cursors, 0).option = 0;
    for (let option = 1; option < count; option++) {
      cursorAt(cursors, leaves).option = option;
      leaves += i32(scores[0] + optionScores[option] > least);
    }
    frontier.resize(leaves);
    for (let leaf = 0; leaf < leaves; leaf++) {
      const cursor = cursorAt(cursors, leaf);
      cursor.seek(0, taken, size, needs.from(cursor.option * words), words);
      frontier.set(leaf, scores[cursor.hypothesis] + optionScores[cursor.option]);
    }

    const history = this.history.from(this.steps++ * this.width);
    const floorKey = keyOf(this.floor);
    let kept = 0;
    for (let leaf = frontier.play(); kept < keep && frontier.keys[1] > floorKey; kept++) {
      const cursor = cursorAt(cursors, leaf);
      const hypothesis = cursor.hypothesis;
      const option = cursor.option;
      const optionScore = optionScores[option];
      const into = this.nextTaken.from(kept * words);
      this.nextScores[kept] = scores[hypothesis] + optionScore;
      history[kept] = (u64(option) << 32) | u64(hypothesis);
      if (words > 1) unite(taken.from(hypothesis * words), takes.from(option * words), words, into);
      else into[0] = taken[hypothesis] | takes[option];
      const next = cursor.step(taken, size, needs.from(option * words), words);
      leaf = frontier.replay(leaf, scores[next] + optionScore);
    }
    this.size = kept;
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
    unite(taken, bits.from(chosen * words), words, taken);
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
