export interface Tensor<Data extends Int32Array | Float32Array = Int32Array | Float32Array> {
  data: Data;
  dims: readonly number[];
  /** Where its numbers are, if they were left on the GPU. Then `data` is empty, and only a graph can read it. */
  resident?: {
    buffer: DeviceBuffer;
    /** Where it begins along the buffer's first axis. A buffer holds a whole batch, with its padding. */
    row: number;
    release(): void;
  };
}

/** The runtime's own tensor, on the GPU. */
export interface DeviceBuffer {
  readonly dims: readonly number[];
}

/** Frees what some tensors hold on the GPU, where the garbage collector does not look. */
export function release(tensors: Record<string, Tensor>): void {
  for (const { resident } of Object.values(tensors)) resident?.release();
}

export type Feeds = Record<string, Tensor>;

/** A loaded ONNX graph. Running it blocks the event loop, so it belongs in a worker process. */
export type Graph<Output extends string = string> = (
  feeds: Feeds,
) => Promise<Record<Output, Tensor<Float32Array>>>;

export function integers(values: ArrayLike<number>, dims: number[] = [values.length]): Tensor {
  return { data: new Int32Array(values), dims };
}

/** A matrix from rows of any lengths, padded with `padding`. */
export function integerRows(rows: readonly ArrayLike<number>[], padding = 0): Tensor {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 1);
  const data = new Int32Array(rows.length * width).fill(padding);
  for (const [index, row] of rows.entries()) data.set(row, index * width);
  return { data, dims: [rows.length, width] };
}

/** The numbers at one index of a tensor's first axis. */
export function rowOf({ data, dims }: Tensor<Float32Array>, index: number): Float32Array {
  const size = data.length / dims[0]!;
  return data.subarray(index * size, (index + 1) * size);
}
