import { join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { WorkerPool } from "../../src/host/worker-pool.js";
import { scratchFolder } from "../support/cli.js";

const scratch = scratchFolder();

async function startPool(size: number, setup = {}, depth = 1, weigh = (_: object) => 1, inTurn = false) {
  const script = new URL("../fixtures/echo-worker.js", import.meta.url);
  const pool = await WorkerPool.start<object, object, { value: number; pid: number; turn: number }>({
    script,
    setup,
    size,
    depth,
    inTurn,
    weigh,
  });
  onTestFinished(() => pool.close());
  return pool;
}

const jobs = (count: number, wait = 0) => Array.from({ length: count }, (_, value) => ({ value, wait }));

test("results keep their order, and a second process joins when there is work for it", async () => {
  const pool = await startPool(2);
  const pids = new Set<number>();
  while (pids.size < 2) {
    const results = await pool.map(jobs(10, 5));
    expect(results.map(({ value }) => value)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    for (const { pid } of results) pids.add(pid);
  }
  await pool.close();
  for (const pid of pids) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  await expect(pool.map(jobs(1))).rejects.toMatchObject({ code: "PARSER_CLOSED" });
});

test.each([
  [true, [0, 1]],
  [false, [1, 0]],
])("with inTurn %s, a slow group and a quick one end in the order %j", async (inTurn, order) => {
  const pool = await startPool(1, {}, 2, () => 1, inTurn);
  const results = await pool.map([{ wait: 1000 }, { wait: 0 }]);
  expect(results.map(({ turn }) => turn)).toEqual(order);
});

test("a pool waits for a setup that comes late, and fails with the error of one that is refused", async () => {
  const pool = await startPool(1, setTimeout(300, {}));
  expect(await pool.map(jobs(1))).toMatchObject([{ value: 0 }]);
  await expect(startPool(2, Promise.reject(new Error("damaged")))).rejects.toThrow("damaged");
});

test("a short task does not wait for a long one", async () => {
  const pool = await startPool(1);
  const [, [short]] = await Promise.all([pool.map(jobs(50)), pool.map(jobs(1))]);
  expect(short!.turn).toBeLessThanOrEqual(2);
});

test("the tasks of one caller have one turn between them", async () => {
  const pool = await startPool(1);
  const caller = {};
  const many = Array.from({ length: 20 }, () => pool.map(jobs(1), undefined, caller));
  const [other] = await Promise.all([pool.map(jobs(3)), ...many]);
  expect(other.map(({ turn }) => turn)).toEqual([2, 4, 6]);
});

test("the waiting jobs of an aborted task are dropped", async () => {
  const pool = await startPool(1);
  const leaving = new AbortController();
  const aborted = pool.map(jobs(50), leaving.signal);
  leaving.abort(new Error("gone"));
  await expect(aborted).rejects.toThrow("gone");
  expect((await pool.map(jobs(5))).at(-1)!.turn).toBe(5);
});

test("a job whose worker died is tried again on a new one", async () => {
  const pool = await startPool(1);
  expect(await pool.map([{ value: 7, dieUnless: join(scratch, "died") }])).toMatchObject([{ value: 7 }]);
});

test.each([
  ["in hand", 4, 1],
  ["in its group", 1, 0.1],
])("a job that fails, or kills every worker, spares the others %s", async (_, depth, weight) => {
  const pool = await startPool(1, {}, depth, () => weight);
  const [, ...outcomes] = await Promise.allSettled([
    pool.map(jobs(1)),
    pool.map([{ die: true }]),
    pool.map([{ fail: "bad" }]),
    pool.map(jobs(3)),
  ]);
  expect(outcomes).toMatchObject([
    { reason: { code: "WORKER_FAILED" } },
    { reason: { code: "INVALID_INPUT", message: "bad" } },
    { status: "fulfilled" },
  ]);
});

test("a job that waits while another kills its second worker is still done", async () => {
  const pool = await startPool(1, {}, 2);
  const fatal = pool.map([{ die: true }]).catch(({ code }) => code);
  while (pool.status.lost === 0) await setImmediate();
  expect(await Promise.all([fatal, pool.map(jobs(1))])).toMatchObject(["WORKER_FAILED", [{ value: 0 }]]);
});

test("a worker's reason for not starting reaches the caller", async () => {
  await expect(startPool(1, { refuse: "broken" })).rejects.toMatchObject({
    code: "BUNDLE_DAMAGED",
    message: "broken",
  });
});
