import { allocate, Vector } from "../vector";
import { Chain } from "./chain";
import { maxOf, subtract } from "./lanes";
import { maxSum } from "./tiles";

/**
 * [length, states]: the score of the best prefix that ends in each state, less that of the token's best
 * state, which keeps a float precise on long sentences. Null when every sequence scores -Infinity.
 */
export function viterbi(chain: Chain): Vector<f32> | null {
  const slots = chain.slots;
  const states = 2 * slots;
  const extending = chain.extending;
  const prefixes = allocate<f32>(chain.length * states);
  for (let t = 0; t < chain.length; t++) {
    const row = prefixes.from(t * states);
    const emissions = chain.emissions.from(t * states);
    if (t > 0) {
      const previous = row.from(-states);
      maxSum(previous, chain.opening, states, slots, row);
      for (let s = 0; s < slots; s += 4) {
        const inside = slots + s;
        const extended = f32x4.pmax(
          f32x4.add(previous.lanes(s), extending.lanes(s)),
          f32x4.add(previous.lanes(inside), extending.lanes(inside)),
        );
        row.setLanes(s, f32x4.add(row.lanes(s), emissions.lanes(s)));
        row.setLanes(inside, f32x4.add(extended, emissions.lanes(inside)));
      }
    }
    const scores = t > 0 ? row : emissions;
    const best = maxOf(scores, states);
    if (f32x4.extract_lane(best, 0) === -Infinity) return null;
    subtract(scores, states, best, row);
  }
  return prefixes;
}
