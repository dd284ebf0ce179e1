// Forward-backward on logarithms, in doubles: slow, and right however extreme the scores are.
import { allocate, filled, Vector } from "../vector";
import { Chain } from "./chain";

/** The tables are the logarithms of those of `ForwardBackward`. */
@unmanaged
export class LogForwardBackward {
  /** -Infinity when every sequence is forbidden; the tables then mean nothing. */
  logPartition: f64 = 0;
  chain: Chain;
  weights: Vector<f64>;
  forward: Vector<f64>;
  backward: Vector<f64>;
  closing: Vector<f64>;

  constructor(chain: Chain) {
    const cells = chain.length * 2 * chain.slots;
    this.chain = chain;
    this.weights = allocate<f64>(cells);
    this.forward = allocate<f64>(cells);
    this.backward = filled<f64>(cells, 0);
    this.closing = filled<f64>(cells, 0);
    this.runForward();
    if (this.logPartition > -Infinity) this.runBackward();
  }

  private runForward(): void {
    const chain = this.chain;
    const states = 2 * chain.slots;
    const terms = allocate<f64>(states);
    for (let t = 0; t < chain.length && this.logPartition > -Infinity; t++) {
      const row = this.forward.from(t * states);
      const emissions = chain.emissions.from(t * states);
      for (let to = 0; to < states; to++) {
        row[to] = emissions[to];
        if (t === 0) continue;
        for (let from = 0; from < states; from++)
          terms[from] = row[from - states] + chain.transition(from, to);
        row[to] += logSumExp(terms, states);
      }
      const mass = logSumExp(row, states);
      for (let s = 0; s < states; s++) {
        row[s] -= mass;
        this.weights[t * states + s] = f64(emissions[s]) - mass;
      }
      this.logPartition += mass;
    }
  }

  private runBackward(): void {
    const chain = this.chain;
    const slots = chain.slots;
    const states = 2 * slots;
    const terms = allocate<f64>(slots);
    for (let t = chain.length - 2; t >= 0; t--) {
      const next = this.backward.from((t + 1) * states);
      const weights = this.weights.from((t + 1) * states);
      for (let from = 0; from < states; from++) {
        for (let to = 0; to < slots; to++) terms[to] = weights[to] + next[to] + chain.transition(from, to);
        const closing = logSumExp(terms, slots);
        const inside = slots + (from % slots);
        terms[0] = closing;
        terms[1] = weights[inside] + next[inside] + chain.extending[from];
        this.closing[t * states + from] = closing;
        this.backward[t * states + from] = logSumExp(terms, 2);
      }
    }
  }
}

function logSumExp(terms: Vector<f64>, count: i32): f64 {
  let greatest: f64 = -Infinity;
  for (let i = 0; i < count; i++) if (terms[i] > greatest) greatest = terms[i];
  if (greatest === -Infinity) return greatest;
  let sum: f64 = 0;
  // exp(-40) is below the last bit of a sum that is at least 1.
  for (let i = 0; i < count; i++) if (terms[i] - greatest > -40) sum += Math.exp(terms[i] - greatest);
  return greatest + Math.log(sum);
}
