// Weights cross the boundary as 32-bit words, row after row: the feature, the number of weights, their values,
// and their 16-bit conjuncts, padded to a whole word.
import { Vector } from "../vector";
import { LinearModel } from "./model";
import { Moments } from "./moments";
import { BUCKET_SLOTS, conjunctAt, momentsAt, orderOf, weightAt } from "./rows";

/**
 * What `readWeights` gives for each weight, in the order of `QUANTITIES` in
 * src/models/semafor/linear-model.ts.
 */
enum Quantity {
  Current,
  Average,
  Gradient,
}

export function writeWeights(model: LinearModel, words: Vector<u32>, length: i32): void {
  const weights = model.weights;
  for (let at = 0; at < length; ) {
    const place = weights.claimRow(words[at]);
    const count = i32(words[at + 1]);
    const conjuncts = changetype<Vector<u16>>(words.from(at + 2 + count));
    for (let i = 0; i < count; i++) {
      const cell = weights.claimWeight(place, conjuncts[i]);
      store<u32>(weightAt(weights.entries[place], cell >> 3, cell & 7), words[at + 2 + i]);
    }
    at += wordsOf(count);
  }
}

/** Gives the number of words, and then the words. Zeros are left out. */
export function readWeights(model: LinearModel, quantity: Quantity): Vector<u32> {
  const weights = model.weights;
  const words = model.input.take<u32>(1 + 2 * (weights.count + weights.rowCount));
  const conjuncts = model.conjuncts.take<u16>(1 << 16);
  let at = 1;
  for (let entry = 0; entry < 2 * weights.capacity; entry += 2) {
    const row = usize(weights.entries[entry + 1]);
    if (row === 0) continue;
    let count = 0;
    for (let bucket = 0; bucket < 1 << orderOf(row); bucket++) {
      for (let slot = 0; slot < BUCKET_SLOTS; slot++) {
        const conjunct = load<u16>(conjunctAt(row, bucket, slot));
        if (conjunct === 0) break;
        const value = numberAt(model, quantity, row, bucket, slot);
        if (value === 0) continue;
        words[at + 2 + count] = reinterpret<u32>(value);
        conjuncts[count++] = conjunct;
      }
    }
    if (count === 0) continue;
    words[at] = weights.entries[entry];
    words[at + 1] = count;
    conjuncts[count] = 0;
    memory.copy(words.address(at + 2 + count), conjuncts.address(0), 4 * ((count + 1) >> 1));
    at += wordsOf(count);
  }
  words[0] = at - 1;
  return words;
}

function wordsOf(count: i32): i32 {
  return 2 + count + ((count + 1) >> 1);
}

/**
 * One weight's value, gradient or average. The average weights each moment of training by its time, so that
 * the first steps count least.
 */
function numberAt(model: LinearModel, quantity: Quantity, row: usize, bucket: i32, slot: i32): f32 {
  if (quantity === Quantity.Current) return load<f32>(weightAt(row, bucket, slot));
  const moments = load<Moments>(momentsAt(row, bucket, slot));
  if (quantity === Quantity.Gradient) return moments.gradient;
  return f32(moments.areaAt(model.time) / max(1, f64(model.time) * f64(model.time)));
}
