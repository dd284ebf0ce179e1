// Yang and Mitchell 2017, Equations 4 and 5:
//   P(r | a) = P(y_s = B_r, y_s+1 … y_t = I_r, y_t+1 ≠ I_r), where a span may also end the sentence,
//   P(∅ | a) = 1 - Σ_r P(r | a).
// A span that lengthens the one before it in the list goes on from there, so all spans cost one step each.
import { allocate, Vector } from "../vector";
import { Chain } from "./chain";
import { ForwardBackward, floored } from "./forward-backward";
import { sumOfLanes } from "./lanes";
import { LogForwardBackward } from "./log-forward-backward";

/** [count, roleCount + 1] for `spans` [count, 2], ∅ first. Null when every sequence is forbidden. */
export function spanMarginals(chain: Chain, spans: Vector<i32>, count: i32): Vector<f32> | null {
  // SIMD stores write four floats at a time and may run past a row's end, so the last row needs spare room.
  const marginals = allocate<f32>(count * (chain.roleCount + 1) + 4);
  const tables = new ForwardBackward(chain);
  if (tables.accurate) {
    fromProbabilities(tables, spans, count, marginals);
    return marginals;
  }
  const logTables = new LogForwardBackward(chain);
  if (logTables.logPartition === -Infinity) return null;
  fromLogarithms(logTables, spans, count, marginals);
  return marginals;
}

function lengthensPrevious(spans: Vector<i32>, i: i32): bool {
  return i > 0 && spans[2 * i] === spans[2 * i - 2] && spans[2 * i + 1] >= spans[2 * i - 1];
}

function fromProbabilities(
  tables: ForwardBackward,
  spans: Vector<i32>,
  count: i32,
  marginals: Vector<f32>,
): void {
  const slots = tables.chain.slots;
  const states = 2 * slots;
  const columns = tables.chain.roleCount + 1;
  // [slots]: the forward weight of B I … I up to the span's last token.
  const runs = allocate<f32>(slots);
  for (let i = 0; i < count; i++) {
    const start = spans[2 * i];
    const end = spans[2 * i + 1];
    const resumes = lengthensPrevious(spans, i);
    const known = resumes ? runs : tables.forward.from(start * states);
    const firstNew = resumes ? spans[2 * i - 1] : start + 1;
    const closing = tables.closing.from((end - 1) * states + (end - start > 1 ? slots : 0));
    const row = marginals.from(i * columns);
    let sum = f32x4.splat(0);
    for (let s = 0; s < slots; s += 4) {
      let run = known.lanes(s);
      for (let t = firstNew; t < end; t++) {
        run = floored(f32x4.mul(run, tables.extending.lanes(t - start > 1 ? slots + s : s)));
        run = floored(f32x4.mul(run, tables.weights.lanes(t * states + slots + s)));
      }
      runs.setLanes(s, run);
      let probability = f32x4.pmin(f32x4.mul(run, floored(closing.lanes(s))), f32x4.splat(1));
      if (s === 0) probability = f32x4.replace_lane(probability, 0, 0);
      row.setLanes(s, probability);
      sum = f32x4.add(sum, probability);
    }
    row[0] = max<f32>(1 - sumOfLanes(sum), 0);
  }
}

function fromLogarithms(
  tables: LogForwardBackward,
  spans: Vector<i32>,
  count: i32,
  marginals: Vector<f32>,
): void {
  const chain = tables.chain;
  const slots = chain.slots;
  const states = 2 * slots;
  const runs = allocate<f64>(slots);
  for (let i = 0; i < count; i++) {
    const start = spans[2 * i];
    const end = spans[2 * i + 1];
    const resumes = lengthensPrevious(spans, i);
    const closing = tables.closing.from((end - 1) * states + (end - start > 1 ? slots : 0));
    const row = marginals.from(i * (chain.roleCount + 1));
    let sum: f64 = 0;
    for (let s = 1; s <= chain.roleCount; s++) {
      let run = resumes ? runs[s] : tables.forward[start * states + s];
      for (let t = resumes ? spans[2 * i - 1] : start + 1; t < end; t++) {
        run += tables.weights[t * states + slots + s] + chain.extending[t - start > 1 ? slots + s : s];
      }
      runs[s] = run;
      const probability = Math.exp(min(run + closing[s], 0));
      row[s] = f32(probability);
      sum += probability;
    }
    row[0] = f32(max(1 - sum, 0));
  }
}
