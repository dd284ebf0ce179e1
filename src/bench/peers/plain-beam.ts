import { DEFAULT_WIDTH } from "../../decode/beam.js";
import type { BeamAssignment, BeamScores, RoleRange } from "../../decode/index.js";

const WIDTH = DEFAULT_WIDTH;

/**
 * SEMAFOR's beam search in TypeScript: bit sets for tokens, buffers that are reused, and a heap that merges the
 * options' extensions best first, so that those outside the next beam are never scored. It does not check its
 * input, and every score must be finite.
 */
export class PlainBeam {
  #words = 0;
  /** [options, words]: the tokens of each option. The first leaves the role empty. */
  #tokens = new Int32Array();
  /** [roles + 1, width]: each hypothesis's score, the one that it extends, and the option that it adds. */
  #scores = new Float64Array();
  #parents = new Int32Array();
  #options = new Int32Array();
  /** [roles + 1, width, words] */
  #taken = new Int32Array();
  /** A max-heap of options, and by option, the next hypothesis to extend and the score that it would have. */
  #heap = new Int32Array();
  #next = new Int32Array();
  #keys = new Float64Array();

  search(input: BeamScores): BeamAssignment {
    const { roleCount, spans } = input;
    this.#prepare(input);
    let size = 1;
    for (let role = 0; role < roleCount; role++)
      size = this.#advance(input, role, size, role === roleCount - 1 ? 1 : WIDTH);
    const filled: RoleRange[] = [];
    for (let role = roleCount - 1, at = roleCount * WIDTH; role >= 0; role--, at = this.#parents[at]!) {
      const option = this.#options[at]!;
      if (option > 0) filled.push({ start: spans[option - 1]!.start, end: spans[option - 1]!.end, role });
    }
    return { score: this.#scores[roleCount * WIDTH]!, spans: filled.reverse() };
  }

  #prepare({ roleCount, spans }: BeamScores): void {
    let length = 1;
    for (const { end } of spans) length = Math.max(length, end);
    const words = (length + 31) >> 5;
    const options = spans.length + 1;
    const hypotheses = (roleCount + 1) * WIDTH;
    this.#words = words;
    if (this.#scores.length < hypotheses) {
      this.#scores = new Float64Array(hypotheses);
      this.#parents = new Int32Array(hypotheses);
      this.#options = new Int32Array(hypotheses);
    }
    if (this.#heap.length < options) {
      this.#heap = new Int32Array(options);
      this.#next = new Int32Array(options);
      this.#keys = new Float64Array(options);
    }
    if (this.#taken.length < hypotheses * words) this.#taken = new Int32Array(hypotheses * words);
    if (this.#tokens.length < options * words) this.#tokens = new Int32Array(options * words);
    this.#taken.fill(0, 0, words);
    const tokens = this.#tokens.fill(0, 0, options * words);
    for (let option = 1; option < options; option++) {
      const { start, end } = spans[option - 1]!;
      for (let token = start; token < end; token++) tokens[option * words + (token >> 5)]! |= 1 << token;
    }
  }

  /** Extends the `size` hypotheses before a role, and gives the number kept. */
  #advance({ spans, scores: table }: BeamScores, role: number, size: number, keep: number): number {
    const scores = this.#scores;
    const taken = this.#taken;
    const tokens = this.#tokens;
    const words = this.#words;
    const heap = this.#heap;
    const next = this.#next;
    const keys = this.#keys;
    const row = role * (spans.length + 1);
    const first = role * WIDTH;
    const end = first + size;

    let count = 0;
    for (let option = 0; option <= spans.length; option++) {
      next[option] = this.#firstFree(first, end, option);
      if (next[option] === end) continue;
      keys[option] = scores[next[option]!]! + table[row + option]!;
      heap[count++] = option;
    }
    for (let index = (count >> 1) - 1; index >= 0; index--) this.#sink(index, count);

    let kept = 0;
    while (kept < keep && count > 0) {
      const option = heap[0]!;
      const parent = next[option]!;
      const child = first + WIDTH + kept++;
      scores[child] = keys[option]!;
      this.#parents[child] = parent;
      this.#options[child] = option;
      for (let word = 0; word < words; word++)
        taken[child * words + word] = taken[parent * words + word]! | tokens[option * words + word]!;
      const following = this.#firstFree(parent + 1, end, option);
      next[option] = following;
      if (following === end) heap[0] = heap[--count]!;
      else keys[option] = scores[following]! + table[row + option]!;
      this.#sink(0, count);
    }
    return kept;
  }

  /** The first hypothesis from `first` that leaves the option's tokens free, or `end`. */
  #firstFree(first: number, end: number, option: number): number {
    const taken = this.#taken;
    const tokens = this.#tokens;
    const words = this.#words;
    for (let hypothesis = first; hypothesis < end; hypothesis++) {
      let common = 0;
      for (let word = 0; word < words; word++)
        common |= taken[hypothesis * words + word]! & tokens[option * words + word]!;
      if (common === 0) return hypothesis;
    }
    return end;
  }

  #sink(index: number, count: number): void {
    const heap = this.#heap;
    const keys = this.#keys;
    const option = heap[index]!;
    const key = keys[option]!;
    let at = index;
    for (let child = 2 * at + 1; child < count; child = 2 * at + 1) {
      if (child + 1 < count && keys[heap[child + 1]!]! > keys[heap[child]!]!) child++;
      if (keys[heap[child]!]! <= key) break;
      heap[at] = heap[child]!;
      at = child;
    }
    heap[at] = option;
  }
}
