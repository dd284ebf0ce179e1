/**
 * Unchecked arrays in the arena. The runtime is a bump allocator that `reserve` rewinds, so everything
 * lives for one call from JavaScript and memory does not grow with the number of calls.
 */
@unmanaged
export class Vector<T> {
  @inline
  @operator("[]")
  get(index: i32): T {
    return load<T>(this.address(index));
  }

  @inline
  @operator("[]=")
  set(index: i32, value: T): void {
    store<T>(this.address(index), value);
  }

  @inline
  address(index: i32): usize {
    return changetype<usize>(this) + (usize(index) << alignof<T>());
  }

  /** The same elements, starting at `index`. */
  @inline
  from(index: i32): Vector<T> {
    return changetype<Vector<T>>(this.address(index));
  }

  /** The 16 bytes that start at `index`. */
  @inline
  lanes(index: i32): v128 {
    return v128.load(this.address(index));
  }

  @inline
  setLanes(index: i32, value: v128): void {
    v128.store(this.address(index), value);
  }
}

/** A vector whose contents are undefined. */
export function allocate<T>(length: i32): Vector<T> {
  return changetype<Vector<T>>(heap.alloc(usize(length) << alignof<T>()));
}

export function filled<T>(length: i32, value: T): Vector<T> {
  const vector = allocate<T>(length);
  fill<T>(vector, length, value);
  return vector;
}

/** `memory.fill` is a call out of WASM, which costs more than this loop on the short vectors that are usual. */
export function fill<T>(vector: Vector<T>, length: i32, value: T): void {
  for (let i = 0; i < length; i++) vector[i] = value;
}
