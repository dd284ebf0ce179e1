import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { mapInOrder } from "../../src/parser/in-order.js";

test("reads only as far ahead as the weights allow, and closes a source that is left", async () => {
  let taken = 0;
  let isClosed = false;
  function* endless() {
    try {
      for (;;) yield taken++;
    } finally {
      isClosed = true;
    }
  }
  for await (const result of mapInOrder(
    endless(),
    (item) => setImmediate(item),
    () => 0.25,
  )) {
    await setImmediate();
    expect(taken).toBeLessThanOrEqual(result + 5);
    if (result === 20) break;
  }
  await setImmediate();
  expect(isClosed).toBe(true);
});

test("yields a result while the next item has not come", async () => {
  async function* stalled() {
    yield 1;
    await new Promise(() => {});
  }
  expect(
    (
      await mapInOrder(
        stalled(),
        async (item) => item,
        () => 0.01,
      ).next()
    ).value,
  ).toBe(1);
});

test("the results before a source's failure come first", async () => {
  function* failing() {
    yield* [1, 2];
    throw new Error("cut");
  }
  const results = mapInOrder(
    failing(),
    (item) => setImmediate(item),
    () => 0.01,
  );
  expect([(await results.next()).value, (await results.next()).value]).toEqual([1, 2]);
  await expect(results.next()).rejects.toThrow("cut");
});
