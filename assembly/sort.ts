import { Vector } from "./vector";

/** Shell's sort, ascending: in place, and a plain insertion sort on the short lists that are usual. */
export function sort(keys: Vector<u64>, count: i32): void {
  let gap = 1;
  while (gap * 9 < count) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (let i = gap; i < count; i++) {
      const key = keys[i];
      let at = i;
      for (; at >= gap && keys[at - gap] > key; at -= gap) keys[at] = keys[at - gap];
      keys[at] = key;
    }
  }
}
