import { allocate, Vector } from "../vector";
import { Chain } from "./chain";
import { ForwardBackward } from "./forward-backward";
import { LogForwardBackward } from "./log-forward-backward";

/** [length, labels]: P(y_t = label). Null when every sequence is forbidden. */
export function tokenMarginals(chain: Chain): Vector<f32> | null {
  // SIMD stores write four floats at a time and may run past a row's end, so the last row needs spare room.
  const marginals = allocate<f32>(chain.length * (2 * chain.roleCount + 1) + 8);
  const tables = new ForwardBackward(chain);
  if (tables.accurate) {
    fromProbabilities(tables, marginals);
    return marginals;
  }
  const logTables = new LogForwardBackward(chain);
  if (logTables.logPartition === -Infinity) return null;
  fromLogarithms(logTables, marginals);
  return marginals;
}

function fromProbabilities(tables: ForwardBackward, marginals: Vector<f32>): void {
  const slots = tables.chain.slots;
  const roleCount = tables.chain.roleCount;
  const one = f32x4.splat(1);
  for (let t = 0; t < tables.chain.length; t++) {
    const forward = tables.forward.from(t * 2 * slots);
    const backward = tables.backward.from(t * 2 * slots);
    const row = marginals.from(t * (2 * roleCount + 1));
    row[0] = min<f32>(forward[0] * backward[0], 1);
    for (let s = 1; s <= roleCount; s += 4) {
      const begin = f32x4.pmin(f32x4.mul(forward.lanes(s), backward.lanes(s)), one);
      const inside = f32x4.pmin(f32x4.mul(forward.lanes(slots + s), backward.lanes(slots + s)), one);
      row.setLanes(2 * s - 1, v128.shuffle<f32>(begin, inside, 0, 4, 1, 5));
      row.setLanes(2 * s + 3, v128.shuffle<f32>(begin, inside, 2, 6, 3, 7));
    }
  }
}

function fromLogarithms(tables: LogForwardBackward, marginals: Vector<f32>): void {
  const chain = tables.chain;
  const labels = 2 * chain.roleCount + 1;
  for (let t = 0; t < chain.length; t++) {
    for (let label = 0; label < labels; label++) {
      const isInside = label > 0 && label % 2 === 0;
      const cell = t * 2 * chain.slots + (label + 1) / 2 + (isInside ? chain.slots : 0);
      marginals[t * labels + label] = f32(Math.exp(min(tables.forward[cell] + tables.backward[cell], 0)));
    }
  }
}
