import type { Feeds, Graph, Tensor } from "./graph.js";
import type { Layout } from "./layout.js";

/** For each axis, a call's size along it, and where the call begins if the axis is joined. */
type Extents = Map<string, { size: number; offset: number }>;

/**
 * Runs several calls of a graph as one, and gives each its own part of the outputs. If they read a buffer on
 * the GPU, it is fed whole, and the other inputs are laid out to match its rows and its padding.
 */
export async function runTogether<Output extends string>(
  graph: Graph<Output>,
  layout: Layout<Output>,
  calls: Feeds[],
): Promise<Record<Output, Tensor<Float32Array>>[]> {
  const extents = extentsOf(layout, calls);
  const residentAxes = residentAxesOf(layout, calls[0]!);
  const joined = Object.entries(layout.inputs).map(([name, axes]) => {
    const first = calls[0]![name]!;
    if (first.resident) return [name, { ...first, dims: first.resident.buffer.dims }];
    const pointsAlong = layout.pointers?.[name];
    const parts = calls.map((feeds, call) => {
      const { data, dims } = feeds[name]!;
      const offsetOn = (axis: string): number => extents[call]!.get(axis)!.offset;
      return {
        dims,
        data: pointsAlong ? data.map((place) => place + offsetOn(pointsAlong)) : data,
        row: offsetOn(axes[0]!),
      };
    });
    const leastDims = axes.map((axis) => residentAxes.get(axis) ?? 0);
    return [name, join(parts, leastDims, layout.padding?.[name] ?? 0)];
  });
  const outputs = await graph(Object.fromEntries(joined));
  const parts = (Object.keys(layout.outputs) as Output[]).map(
    (name) => [name, split(outputs[name], layout.outputs[name], extents)] as const,
  );
  return calls.map(
    (_, call) => Object.fromEntries(parts.map(([name, own]) => [name, own[call]])) as typeof outputs,
  );
}

/** The size of each axis that is fixed by a buffer on the GPU which a call reads. */
export function residentAxesOf({ inputs }: Layout<string>, feeds: Feeds): Map<string, number> {
  return new Map(
    Object.entries(inputs).flatMap(
      ([name, axes]) =>
        feeds[name]!.resident?.buffer.dims.slice(0, axes.length).map(
          (size, place) => [axes[place]!, size] as const,
        ) ?? [],
    ),
  );
}

/** Each call begins where the one before it ends, except that a call keeps its row in a buffer on the GPU. */
function extentsOf(layout: Layout<string>, calls: Feeds[]): Extents[] {
  const inputs = Object.entries(layout.inputs);
  const extents: Extents[] = [];
  for (const feeds of calls) {
    const own: Extents = new Map();
    for (const [name, axes] of inputs) {
      for (const [place, axis] of axes.entries()) {
        const before = extents.at(-1)?.get(axis);
        own.set(axis, { size: feeds[name]!.dims[place]!, offset: before ? before.offset + before.size : 0 });
      }
    }
    for (const [name, axes] of inputs) {
      const { resident } = feeds[name]!;
      if (resident) own.get(axes[0]!)!.offset = resident.row;
    }
    extents.push(own);
  }
  return extents;
}

function join(parts: (Tensor & { row: number })[], leastDims: number[], padding: number): Tensor {
  const first = parts[0]!;
  const dims = first.dims.map((_, axis) =>
    parts.reduce(
      (size, part) => Math.max(size, part.dims[axis]! + (axis === 0 ? part.row : 0)),
      leastDims[axis] ?? 0,
    ),
  );
  const data = new (first.data instanceof Int32Array ? Int32Array : Float32Array)(volume(dims)).fill(padding);
  for (const part of parts)
    copyCorner(part, { data: data.subarray(part.row * volume(dims.slice(1))), dims }, part.dims);
  return { data, dims };
}

/** Each call's part of an output. Parts of a buffer on the GPU share it, and the last to be released frees it. */
function split(
  whole: Tensor<Float32Array>,
  axes: readonly string[],
  extents: Extents[],
): Tensor<Float32Array>[] {
  if (axes.length === 0) return extents.map(() => whole);
  const { resident } = whole;
  const readers = new Set(extents);
  return extents.map((own) => {
    const dims = whole.dims.map((size, place) => own.get(axes[place] ?? "")?.size ?? size);
    const row = own.get(axes[0]!)!.offset;
    if (resident) {
      const release = (): void => {
        if (readers.delete(own) && readers.size === 0) resident.release();
      };
      return { data: whole.data, dims, resident: { buffer: resident.buffer, row, release } };
    }
    const part = { data: new Float32Array(volume(dims)), dims };
    copyCorner(
      { data: whole.data.subarray(row * volume(whole.dims.slice(1))), dims: whole.dims },
      part,
      dims,
    );
    return part;
  });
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
