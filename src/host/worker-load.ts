import type { Device } from "../runtime/device.js";

/** A group of sentences has at most this many tokens, which bounds its tensors, and this many sentences. */
const GROUP = { tokens: 384, sentences: 16 };

/** How much a worker is given at a time. */
export interface WorkerLoad {
  /** How many groups it holds. */
  depth: number;
  /** The most sentences that those may have. */
  sentences: number;
  /** The share of a group that a sentence of so many tokens takes. */
  weigh(tokens: number): number;
}

/**
 * On a CPU the sentences of a group go through each network one after another, while its weights and code are in
 * the caches, and a second group is there to spare. A device that batches needs only enough sentences to fill its batches.
 */
export function workerLoadOf({ batched }: Device): WorkerLoad {
  if (batched) return { depth: 512, sentences: 512, weigh: () => 1 };
  const weigh = (tokens: number): number => Math.max(tokens / GROUP.tokens, 1 / GROUP.sentences);
  return { depth: 2, sentences: 2 * GROUP.sentences, weigh };
}
