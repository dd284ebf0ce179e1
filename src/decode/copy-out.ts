// Copies results out of the WASM memory. V8 keeps a typed array of up to 64 bytes in its own heap, where `new` and a
// loop take half the time of `slice`. There is a function for each type, so that each loop sees only one.
const SMALL_BYTES = 64;

export function copyInts(ints: Int32Array, first: number, count: number): Int32Array {
  if (4 * count > SMALL_BYTES) return ints.slice(first, first + count);
  const copy = new Int32Array(count);
  for (let index = 0; index < count; index++) copy[index] = ints[first + index]!;
  return copy;
}

export function copyBytes(bytes: Uint8Array, first: number, count: number): Uint8Array {
  if (count > SMALL_BYTES) return bytes.slice(first, first + count);
  const copy = new Uint8Array(count);
  for (let index = 0; index < count; index++) copy[index] = bytes[first + index]!;
  return copy;
}
