/**
 * How to batch a graph: the names of each tensor's axes, leaving out trailing ones of fixed size. In a batch,
 * tensors are concatenated along their first axis and padded along the others.
 */
export interface Layout<Output extends string> {
  inputs: Record<string, readonly string[]>;
  outputs: Record<Output, readonly string[]>;
  /**
   * Inputs that hold indices along a concatenated axis, with that axis. Batching adds each call's offset to
   * them.
   */
  pointers?: Record<string, string>;
  /** The padding value of each input for which it is not 0. */
  padding?: Record<string, number>;
  /** The input whose first two axes, rows and length, are used to sort calls and to cap a batch. */
  measure: string;
  /**
   * Outputs that only other graphs read, which a host may therefore leave on the GPU. The caller must
   * `release` them.
   */
  resident?: readonly string[];
}
