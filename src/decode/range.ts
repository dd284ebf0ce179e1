/** Some consecutive tokens, counted from 0, with `end` excluded. */
export interface TokenRange {
  start: number;
  end: number;
}

/** A range that fills a role, which is given by its index. */
export interface RoleRange extends TokenRange {
  role: number;
}

export function isRange(start: number, end: number, length: number): boolean {
  return (start | 0) === start && (end | 0) === end && start >= 0 && start < end && end <= length;
}

export function badRange(name: string, { start, end }: TokenRange, length: number): RangeError {
  return new RangeError(
    `Expected ${name} to have whole numbers with 0 <= start < end <= ${length}, but got start ${start} and end ${end}.`,
  );
}

/** Writes `spans` as [spans, 2], starting at `at`. */
export function writeRanges(
  spans: readonly TokenRange[],
  length: number,
  into: Int32Array,
  at: number,
): void {
  for (let i = 0; i < spans.length; i++) {
    const { start, end } = spans[i]!;
    if (!isRange(start, end, length)) throw badRange(`spans[${i}]`, spans[i]!, length);
    into[at + 2 * i] = start;
    into[at + 2 * i + 1] = end;
  }
}
