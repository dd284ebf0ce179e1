import { expect, test, vi } from "vitest";
import { batched } from "../../src/runtime/batched.js";
import { type Feeds, integerRows, integers } from "../../src/runtime/graph.js";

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
