import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { batched } from "../../src/runtime/batched.js";
import { type Feeds, integerRows, integers, release, type Tensor } from "../../src/runtime/graph.js";
import { residentTensor } from "../../src/runtime/webgpu.js";

/** Gives back the rows that `picks` points to. */
function picker() {
  const graph = vi.fn(async ({ table, picks }: Feeds) => {
    const width = table!.dims[1]!;
    const rows = [...picks!.data].flatMap((row) => [...table!.data.subarray(row * width, (row + 1) * width)]);
    return { picked: { data: Float32Array.from(rows), dims: [picks!.data.length, width] } };
  });
  const run = batched(
    graph,
    {
      inputs: { table: ["rows", "columns"], picks: ["picks"] },
      outputs: { picked: ["picks", "columns"] },
      pointers: { picks: "rows" },
      padding: { table: -1 },
      measure: "table",
    },
    setImmediate,
  );
  return {
    graph,
    pick: async (table: number[][], picks: number[]) =>
      (await run({ table: integerRows(table), picks: integers(picks) })).picked,
  };
}

test("calls of one turn are padded into one run, and each gets its own part back", async () => {
  const { graph, pick } = picker();
  const [wide, narrow] = await Promise.all([
    pick(
      [
        [1, 2, 3],
        [4, 5, 6],
      ],
      [1],
    ),
    pick([[7], [8]], [1, 0]),
  ]);
  expect(graph).toHaveBeenCalledTimes(1);
  expect([...graph.mock.calls[0]![0].table!.data]).toEqual([7, -1, -1, 8, -1, -1, 1, 2, 3, 4, 5, 6]);
  expect(wide).toEqual({ data: Float32Array.of(4, 5, 6), dims: [1, 3] });
  expect(narrow).toEqual({ data: Float32Array.of(8, 7), dims: [2, 1] });
});

test("batches are capped, and hold calls of like length", async () => {
  const { graph, pick } = picker();
  await Promise.all([4000, 1, 4000, 2, 4000].map((length) => pick([new Array(length).fill(0)], [0])));
  expect(graph.mock.calls.map(([{ table }]) => table!.dims)).toEqual([
    [2, 2],
    [2, 4000],
    [1, 4000],
  ]);
});

test("a failed run rejects its calls and no later ones", async () => {
  const { graph, pick } = picker();
  graph.mockRejectedValueOnce(new Error("out of memory"));
  await expect(pick([[1]], [0])).rejects.toThrow("out of memory");
  expect((await pick([[1]], [0])).data).toEqual(Float32Array.of(1));
});

test("a batch that does not fit is run in halves, and only a call that fails alone is rejected", async () => {
  const { graph, pick } = picker();
  const run = graph.getMockImplementation()!;
  graph.mockImplementation(async (feeds) => {
    if (feeds.table!.dims[0]! > 2 || feeds.table!.data.includes(4)) throw new Error("out of memory");
    return run(feeds);
  });
  const outcomes = await Promise.allSettled([1, 2, 3, 4, 5, 6, 7].map((value) => pick([[value]], [0])));
  expect(outcomes.map((outcome) => ("value" in outcome ? outcome.value.data[0] : "failed"))).toEqual([
    1,
    2,
    3,
    "failed",
    5,
    6,
    7,
  ]);
});

test("a graph that scores pairs gets fewer long rows in a batch", async () => {
  const rows: number[] = [];
  const run = batched(
    async ({ words }) => {
      rows.push(words!.dims[0]!);
      return { pairs: { data: new Float32Array(words!.data.length * 192), dims: [...words!.dims, 192] } };
    },
    {
      inputs: { words: ["rows", "words"] },
      outputs: { pairs: ["rows", "words", "words"] },
      measure: "words",
    },
    setImmediate,
  );
  await Promise.all(Array.from({ length: 12 }, () => run({ words: integerRows([new Int32Array(192)]) })));
  expect(rows).toEqual([5, 5, 2]);
});

/** Three graphs on a pretend GPU: `keep` leaves its input there, `add` reads it by row, and `first` by pointer. */
function onGpu() {
  const buffers = new Map<object, Tensor>();
  const read = ({ resident, dims }: Tensor): Tensor => {
    expect(dims).toEqual(resident!.buffer.dims);
    return buffers.get(resident!.buffer)!;
  };
  const table = ["rows", "columns"];
  const keep = batched(
    async ({ values }) => {
      const buffer = { dims: values!.dims, dispose: () => expect(buffers.delete(buffer)).toBe(true) };
      buffers.set(buffer, values!);
      return { kept: residentTensor(buffer) };
    },
    { inputs: { values: table }, outputs: { kept: table }, measure: "values" },
    setImmediate,
  );
  const add = batched(
    async ({ kept, more }) => {
      const { data, dims } = read(kept!);
      expect(more!.dims).toEqual(dims);
      return { sums: { data: Float32Array.from(data, (value, cell) => value + more!.data[cell]!), dims } };
    },
    { inputs: { kept: table, more: table }, outputs: { sums: table }, measure: "more" },
    setImmediate,
  );
  const first = batched(
    async ({ kept, picks }) => {
      const { data, dims } = read(kept!);
      return {
        cells: { data: Float32Array.from(picks!.data, (row) => data[row * dims[1]!]!), dims: picks!.dims },
      };
    },
    {
      inputs: { kept: table, picks: ["picks"] },
      outputs: { cells: ["picks"] },
      pointers: { picks: "rows" },
      measure: "kept",
    },
    setImmediate,
  );
  return { buffers, keep, add, first };
}

test("each call reads its own row of a buffer on the GPU, whichever others read it, and the last frees it", async () => {
  const caller = fc.record({
    values: fc.array(fc.integer({ min: 1, max: 99 }), { minLength: 1, maxLength: 5 }),
    isLate: fc.boolean(),
    addends: fc.array(fc.integer({ min: 1, max: 9 }), { maxLength: 2 }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(caller, { maxLength: 8 }), async (callers) => {
      const { buffers, keep, add, first } = onGpu();
      const encoded = await Promise.all(
        callers.map(async ({ values, isLate }) => {
          if (isLate) await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
          return keep({ values: integerRows([values]) });
        }),
      );
      expect(buffers.size).toBe(new Set(callers.map(({ isLate }) => isLate)).size);
      await Promise.all(
        callers.map(async ({ values, addends }, index) => {
          const own = encoded[index]!;
          const added = await Promise.all(
            addends.map((addend) => add({ ...own, more: integerRows([values.map(() => addend)]) })),
          );
          expect(added.map(({ sums }) => [...sums.data])).toEqual(
            addends.map((addend) => values.map((value) => value + addend)),
          );
          expect([...(await first({ ...own, picks: integers([0, 0]) })).cells.data]).toEqual([
            values[0],
            values[0],
          ]);
          release(own);
        }),
      );
      expect(buffers.size).toBe(0);
    }),
    { seed: 1, numRuns: 60 },
  );
});
