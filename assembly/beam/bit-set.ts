// A bit set is some words of 64 bits, and at least one.
import { Vector } from "../vector";

export function intersects(a: Vector<u64>, b: Vector<u64>, words: i32): bool {
  let common = a[0] & b[0];
  for (let word = 1; word < words; word++) common |= a[word] & b[word];
  return common !== 0;
}

export function unite(a: Vector<u64>, b: Vector<u64>, words: i32, into: Vector<u64>): void {
  into[0] = a[0] | b[0];
  for (let word = 1; word < words; word++) into[word] = a[word] | b[word];
}

export function setBit(bits: Vector<u64>, index: i32): void {
  bits[index >> 6] |= u64(1) << u64(index);
}

/** Sets the bits from `start` up to `end` in an empty set. */
export function setBits(bits: Vector<u64>, start: i32, end: i32): void {
  const last = (end - 1) >> 6;
  for (let word = start >> 6; word <= last; word++) bits[word] = u64.MAX_VALUE;
  bits[start >> 6] &= u64.MAX_VALUE << u64(start);
  bits[last] &= u64.MAX_VALUE >> u64(63 - ((end - 1) & 63));
}
