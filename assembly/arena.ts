// The runtime is a bump allocator that can only be rewound to its start. Rewinding leaves the bytes as they are, so
// allocating the same bytes again keeps what is in them.

/** Frees everything from the last call, and returns the address of `bytes` bytes for the next input. */
export function reserve(bytes: usize): usize {
  heap.reset();
  return heap.alloc(bytes);
}

/** The end of what is allocated so far, for `freeAfter`. */
export function endOfArena(): usize {
  return heap.alloc(0);
}

/** Frees what was allocated since `endOfArena` gave `end`. */
export function freeAfter(end: usize): void {
  reserve(end - reserve(0));
}
