import type { CrfScores } from "../../decode/index.js";

/**
 * Forward-backward in TypeScript, by the method of assembly/crf/forward-backward.ts: scaled probabilities, two
 * predecessors for each I, and buffers that are reused. It does not check its input or its own accuracy.
 */
export class PlainCrf {
  /** [roles + 1 to, labels from]: exp of the transitions to O and to each B. */
  #opening = new Float64Array();
  /** [labels]: exp of the transition to the I of the label's own role. */
  #extending = new Float64Array();
  /** [length, labels] */
  #weights = new Float64Array();
  #forward = new Float64Array();
  /** [labels] */
  #backward = new Float64Array();
  #onward = new Float64Array();

  tokenMarginals(scores: Omit<CrfScores, "start" | "end">): Float32Array {
    const labels = 2 * scores.roleCount + 1;
    if (this.#extending.length < labels) {
      this.#opening = new Float64Array(labels * labels);
      this.#extending = new Float64Array(labels);
      this.#backward = new Float64Array(labels);
      this.#onward = new Float64Array(labels);
    }
    if (this.#weights.length < scores.length * labels) {
      this.#weights = new Float64Array(scores.length * labels);
      this.#forward = new Float64Array(scores.length * labels);
    }
    this.#exponentiate(scores, labels);
    this.#runForward(scores.length, labels);
    return this.#runBackward(scores.length, labels);
  }

  #exponentiate({ length, emissions, transitions }: CrfScores, labels: number): void {
    const opening = this.#opening;
    const weights = this.#weights;
    for (let from = 0; from < labels; from++) {
      const row = from * labels;
      opening[from] = Math.exp(transitions[row]!);
      for (let to = 1; to < labels; to += 2)
        opening[((to + 1) >> 1) * labels + from] = Math.exp(transitions[row + to]!);
      this.#extending[from] = from === 0 ? 0 : Math.exp(transitions[row + from + (from & 1)]!);
    }
    for (let cell = 0; cell < length * labels; cell++) weights[cell] = Math.exp(emissions[cell]!);
  }

  /** Divides each token's forward values and weights by its mass. */
  #runForward(length: number, labels: number): void {
    const opening = this.#opening;
    const extending = this.#extending;
    const weights = this.#weights;
    const forward = this.#forward;
    for (let row = 0; row < length * labels; row += labels) {
      const previous = row - labels;
      let mass = 0;
      for (let to = 0; to < labels; to++) {
        const isInside = to > 0 && (to & 1) === 0;
        let arriving = 0;
        if (row === 0) {
          arriving = isInside ? 0 : 1;
        } else if (isInside) {
          arriving =
            forward[previous + to - 1]! * extending[to - 1]! + forward[previous + to]! * extending[to]!;
        } else {
          const column = ((to + 1) >> 1) * labels;
          for (let from = 0; from < labels; from++)
            arriving += forward[previous + from]! * opening[column + from]!;
        }
        forward[row + to] = arriving * weights[row + to]!;
        mass += forward[row + to]!;
      }
      const scale = 1 / mass;
      for (let cell = row; cell < row + labels; cell++) {
        forward[cell]! *= scale;
        weights[cell]! *= scale;
      }
    }
  }

  #runBackward(length: number, labels: number): Float32Array {
    const opening = this.#opening;
    const extending = this.#extending;
    const weights = this.#weights;
    const forward = this.#forward;
    const backward = this.#backward.fill(1);
    const onward = this.#onward;
    const marginals = new Float32Array(length * labels);
    for (let row = (length - 1) * labels; row >= 0; row -= labels) {
      for (let label = 0; label < labels; label++) {
        marginals[row + label] = forward[row + label]! * backward[label]!;
        onward[label] = weights[row + label]! * backward[label]!;
      }
      for (let from = 0; from < labels && row > 0; from++) {
        let leaving = opening[from]! * onward[0]! + extending[from]! * onward[from + (from & 1)]!;
        for (let to = 1, cell = labels + from; to < labels; to += 2, cell += labels)
          leaving += opening[cell]! * onward[to]!;
        backward[from] = leaving;
      }
    }
    return marginals;
  }
}
