import type { DeviceBuffer, Feeds, Graph, Tensor } from "./graph.js";
import type { Layout } from "./layout.js";
import { residentAxesOf, runTogether } from "./run-together.js";

/** The most rows times padded length in one batch: word pieces for an encoder. It bounds a GPU's memory. */
const BATCH_CAP = 8192;

/**
 * The most rows times the square of the padded length, for a graph that scores pairs of tokens. The encoder
 * has 144 attention weights for each pair in one buffer, and WebGPU promises only 128 MiB for a buffer.
 */
const PAIR_CAP = 200_000;

interface Call<Output extends string> {
  feeds: Feeds;
  resolve(outputs: Record<Output, Tensor<Float32Array>>): void;
  reject(error: unknown): void;
}

/**
 * Wraps a graph so that the calls made in one turn of the event loop run together, in batches of similar
 * length. A batch that fails is tried again in halves, since the device may only have lacked memory.
 *
 * @param defer Runs its argument after the current turn, as Node's `setImmediate` does.
 */
export function batched<Output extends string>(
  graph: Graph<Output>,
  layout: Layout<Output>,
  defer: (flush: () => void) => void,
): Graph<Output> {
  const waiting: Call<Output>[] = [];
  const run = async (calls: Call<Output>[]): Promise<void> => {
    try {
      const outputs = await runTogether(
        graph,
        layout,
        calls.map(({ feeds }) => feeds),
      );
      for (const [index, call] of calls.entries()) call.resolve(outputs[index]!);
    } catch (error) {
      if (calls.length === 1) return calls[0]!.reject(error);
      await run(calls.slice(0, calls.length >> 1));
      await run(calls.slice(calls.length >> 1));
    }
  };
  const flush = async (): Promise<void> => {
    for (const group of groupsOf(waiting.splice(0)))
      for (const calls of batchesOf(group, layout)) await run(calls);
  };
  return (feeds) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ feeds, resolve, reject }) === 1) defer(flush);
    });
}

/**
 * Groups the calls that may share a run. A buffer on the GPU cannot be joined to another, so calls that read
 * one go together, and each must have rows of its own in it. The calls that read none are one group.
 */
function groupsOf<Item extends { feeds: Feeds }>(calls: Item[]): Item[][] {
  const groups: { buffer: DeviceBuffer | undefined; rows: Set<number>; calls: Item[] }[] = [];
  for (const [index, call] of calls.entries()) {
    const { buffer, row = index } = Object.values(call.feeds).find((feed) => feed.resident)?.resident ?? {};
    let group = groups.find((other) => other.buffer === buffer && !other.rows.has(row));
    if (!group) {
      group = { buffer, rows: new Set(), calls: [] };
      groups.push(group);
    }
    group.rows.add(row);
    group.calls.push(call);
  }
  return groups.map((group) => group.calls);
}

function batchesOf<Item extends { feeds: Feeds }>(calls: Item[], layout: Layout<string>): Item[][] {
  const { inputs, outputs, measure } = layout;
  const dimsOf = ({ feeds }: Item): [number, number] => feeds[measure]!.dims as [number, number];
  const residentLength = residentAxesOf(layout, calls[0]!.feeds).get(inputs[measure]![1]!);
  const scoresPairs = Object.values(outputs).some((axes) => new Set(axes).size < axes.length);
  const batches: Item[][] = [];
  let rows = Number.POSITIVE_INFINITY;
  for (const call of calls.sort((left, right) => dimsOf(left)[1] - dimsOf(right)[1])) {
    const [ownRows, ownLength] = dimsOf(call);
    const length = residentLength ?? ownLength;
    const cells = (rows + ownRows) * length;
    if (cells > BATCH_CAP || (scoresPairs && cells * length > PAIR_CAP)) {
      batches.push([]);
      rows = 0;
    }
    batches.at(-1)!.push(call);
    rows += ownRows;
  }
  return batches;
}
