import type { Device } from "../runtime/device.js";

/**
 * The limits of a group, the sentences sent to a worker in one message. The limit on tokens bounds its
 * tensors.
 */
const GROUP = { tokens: 384, sentences: 16 };

/** How much a worker is given at a time. */
export interface WorkerLoad {
  /** How many groups a worker holds at once. */
  depth: number;
  /** Whether it finishes each group before it begins the next. */
  inTurn: boolean;
  /** The most sentences in all those groups together. */
  sentences: number;
  /** The share of a group that a sentence of so many tokens takes. */
  weigh(tokens: number): number;
}

/**
 * Without batching, a group's sentences go through each network one after another, while its weights are in
 * the CPU's caches, and a second group waits so that the worker never idles. With batching, each sentence is
 * a group, and a worker holds enough of them to fill its batches.
 */
export function workerLoadOf({ batched }: Device): WorkerLoad {
  if (batched) return { depth: 512, inTurn: false, sentences: 512, weigh: () => 1 };
  const weigh = (tokens: number): number => Math.max(tokens / GROUP.tokens, 1 / GROUP.sentences);
  return { depth: 2, inTurn: true, sentences: 2 * GROUP.sentences, weigh };
}
