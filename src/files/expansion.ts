import { FramespanError } from "../errors.js";

/** Real text shrinks to about a fifth of its size, and the most repetitive logs to about a fiftieth. */
export const MAX_RATIO = 100;

/** What a compressed file may always expand to, in bytes. */
export const FREE_EXPANSION = 100_000_000;

/** Refuses a compressed file of `size` bytes that holds far more than real data would. */
export function checkExpansion(name: string, size: number, expanded: number): void {
  if (expanded <= Math.max(FREE_EXPANSION, MAX_RATIO * size)) return;
  throw new FramespanError(
    "INPUT_TOO_LARGE",
    `${name} expands to more than ${megabytes(FREE_EXPANSION)} and more than ${MAX_RATIO} times its size, which is the limit. If it is sound, give it uncompressed.`,
  );
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toLocaleString("en")} MB`;
}
