// The factors by which one span cannot have two entity types. They join the clashing candidates directly,
// because a variable for the span's type would have no score, and so would stay fractional.
import { FactorType } from "../ad3/graph";
import { sort } from "../sort";
import { Vector } from "../vector";
import { GraphBuilder } from "./graph-builder";

/** `keys` are piece << 32 | variable for the typed candidates; `types` and `targets` are by variable. */
export function addTypeFactors(
  builder: GraphBuilder,
  keys: Vector<u64>,
  count: i32,
  types: Vector<i32>,
  targets: Vector<i32>,
): void {
  sort(keys, count);
  for (let first = 0, end = 0; first < count; first = end) {
    let mixed = false;
    for (; end < count && keys[end] >> 32 === keys[first] >> 32; end++) {
      if (types[i32(keys[end])] !== types[i32(keys[first])]) mixed = true;
    }
    if (mixed) addSpanFactors(builder, keys.from(first), end - first, types, targets);
  }
}

/**
 * Adds the factors for one span. A target uses a span at most once, so a single AtMostOne can hold its
 * candidates of one type together with a later target's candidates of all other types.
 */
function addSpanFactors(
  builder: GraphBuilder,
  keys: Vector<u64>,
  count: i32,
  types: Vector<i32>,
  targets: Vector<i32>,
): void {
  for (let first = 0, end = 0; first < count; first = end) {
    end = endOfTarget(keys, count, first, targets);
    for (let leader = first; leader < end; leader++) {
      const type = types[i32(keys[leader])];
      let earliest = first;
      while (types[i32(keys[earliest])] !== type) earliest++;
      if (earliest < leader) continue;
      for (let other = end; other < count; ) {
        for (const otherEnd = endOfTarget(keys, count, other, targets); other < otherEnd; other++) {
          if (types[i32(keys[other])] !== type) builder.add(i32(keys[other]));
        }
        if (builder.pending === 0) continue;
        for (let i = leader; i < end; i++) if (types[i32(keys[i])] === type) builder.add(i32(keys[i]));
        builder.close(FactorType.AtMostOne);
      }
    }
  }
}

function endOfTarget(keys: Vector<u64>, count: i32, first: i32, targets: Vector<i32>): i32 {
  let end = first + 1;
  while (end < count && targets[i32(keys[end])] === targets[i32(keys[first])]) end++;
  return end;
}
