import type { Feeds, Graph, Tensor } from "./graph.js";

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
}

/** The most rows times padded length in one batch: word pieces for an encoder. It bounds a GPU's memory. */
const BATCH_CAP = 8192;

interface Call<Output extends string> {
  feeds: Feeds;
  resolve(outputs: Record<Output, Tensor<Float32Array>>): void;
  reject(error: unknown): void;
}

/**
 * Wraps a graph so that the calls made in one turn of the event loop run together, in batches of similar
 * length.
 *
 * @param defer Runs its argument after the current turn, as Node's `setImmediate` does.
 */
export function batched<Output extends string>(
  graph: Graph<Output>,
  layout: Layout<Output>,
  defer: (flush: () => void) => void,
): Graph<Output> {
  const waiting: Call<Output>[] = [];
  const flush = async (): Promise<void> => {
    for (const calls of batchesOf(waiting.splice(0), layout.measure)) {
      try {
        const outputs = await runTogether(
          graph,
          layout,
          calls.map(({ feeds }) => feeds),
        );
        for (const [index, call] of calls.entries()) call.resolve(outputs[index]!);
      } catch (error) {
        for (const call of calls) call.reject(error);
      }
    }
  };
  return (feeds) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ feeds, resolve, reject }) === 1) defer(flush);
    });
}

function batchesOf<Item extends { feeds: Feeds }>(calls: Item[], measure: string): Item[][] {
  const dimsOf = ({ feeds }: Item): [number, number] => feeds[measure]!.dims as [number, number];
  const batches: Item[][] = [];
  let rows = Number.POSITIVE_INFINITY;
  for (const call of calls.sort((left, right) => dimsOf(left)[1] - dimsOf(right)[1])) {
    const [ownRows, length] = dimsOf(call);
    if ((rows + ownRows) * length > BATCH_CAP) {
      batches.push([]);
      rows = 0;
    }
    batches.at(-1)!.push(call);
    rows += ownRows;
  }
  return batches;
}

/** For each axis, a call's size along it, and where the call begins if the axis is joined. */
type Extents = Map<string, { size: number; offset: number }>;

async function runTogether<Output extends string>(
  graph: Graph<Output>,
  layout: Layout<Output>,
  calls: Feeds[],
): Promise<Record<Output, Tensor<Float32Array>>[]> {
  const inputs = Object.entries(layout.inputs);
  const extents: Extents[] = [];
  for (const feeds of calls) {
    const before = extents.at(-1);
    const sizes = inputs.flatMap(([name, axes]) =>
      axes.map((axis, place) => [axis, feeds[name]!.dims[place]!] as const),
    );
    extents.push(
      new Map(
        sizes.map(([axis, size]) => [
          axis,
          { size, offset: before ? before.get(axis)!.offset + before.get(axis)!.size : 0 },
        ]),
      ),
    );
  }
  const joined = inputs.map(([name]) => {
    const pointsAlong = layout.pointers?.[name];
    const parts = calls.map((feeds, call) => {
      const { data, dims } = feeds[name]!;
      return {
        dims,
        data: pointsAlong ? data.map((place) => place + extents[call]!.get(pointsAlong)!.offset) : data,
      };
    });
    return [name, join(parts, layout.padding?.[name] ?? 0)];
  });
  const outputs = await graph(Object.fromEntries(joined));
  const names = Object.keys(layout.outputs) as Output[];
  return extents.map(
    (own) =>
      Object.fromEntries(
        names.map((name) => [name, partOf(outputs[name], layout.outputs[name], own)]),
      ) as typeof outputs,
  );
}

function join(parts: Tensor[], padding: number): Tensor {
  const first = parts[0]!;
  const dims = first.dims.map((_, axis) =>
    parts.reduce((size, part) => (axis === 0 ? size + part.dims[0]! : Math.max(size, part.dims[axis]!)), 0),
  );
  const data = new (first.data instanceof Int32Array ? Int32Array : Float32Array)(volume(dims)).fill(padding);
  let row = 0;
  for (const part of parts) {
    copyCorner(part, { data: data.subarray(row * volume(dims.slice(1))), dims }, part.dims);
    row += part.dims[0]!;
  }
  return { data, dims };
}

function partOf(
  whole: Tensor<Float32Array>,
  axes: readonly string[],
  extents: Extents,
): Tensor<Float32Array> {
  if (axes.length === 0) return whole;
  const dims = whole.dims.map((size, place) => extents.get(axes[place] ?? "")?.size ?? size);
  const part = { data: new Float32Array(volume(dims)), dims };
  const start = extents.get(axes[0]!)!.offset * volume(whole.dims.slice(1));
  copyCorner({ data: whole.data.subarray(start), dims: whole.dims }, part, dims);
  return part;
}

/** Copies the block of the given size that starts at the origin of both tensors. */
function copyCorner(from: Tensor, to: Tensor, size: readonly number[]): void {
  const [fromDims, toDims] = [from.dims.slice(1), to.dims.slice(1)];
  if (fromDims.every((extent, axis) => extent === toDims[axis])) {
    to.data.set(from.data.subarray(0, volume(size)));
    return;
  }
  for (let row = 0; row < size[0]!; row++) {
    const rowOf = ({ data }: Tensor, dims: number[]): Tensor => ({
      data: data.subarray(row * volume(dims)),
      dims,
    });
    copyCorner(rowOf(from, fromDims), rowOf(to, toDims), size.slice(1));
  }
}

function volume(dims: readonly number[]): number {
  return dims.reduce((product, size) => product * size, 1);
}
