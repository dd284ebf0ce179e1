import { expect, test, vi } from "vitest";
import { closedError, FramespanError } from "../../src/errors.js";
import type { AnalyserPool } from "../../src/host/analyser-pool.js";
import { FailoverPool } from "../../src/host/failover-pool.js";
import type { Analysis } from "../../src/parser/analysis.js";
import { CPU, type Device, inBatchesOn } from "../../src/runtime/device.js";

const LOST = new FramespanError("DEVICE_UNAVAILABLE", "The device was lost.");
const JOBS = [{ tokens: ["Go"], alternatives: 0 }];

/** A pool whose calls wait in `calls` on a GPU, and are answered at once on the CPU. */
function poolOn(device: Device, done: number) {
  const calls: ((error: unknown) => void)[] = [];
  const status = { ready: 1, lost: 0, done };
  const map = () =>
    new Promise<Analysis[]>((resolve, reject) => {
      if (status.ready === 0) throw closedError();
      if (device.provider !== "cpu") return void calls.push(reject);
      status.done++;
      resolve([]);
    });
  const close = async (): Promise<void> => {
    status.ready = 0;
    for (const reject of calls) reject(closedError());
  };
  return { device, capacity: 1, pool: { map, close, status }, calls } satisfies AnalyserPool & {
    calls: unknown;
  };
}

function onGpu() {
  // The sentences that it has done already are those of its trial.
  const gpu = poolOn(inBatchesOn("webgpu"), 256);
  const cpu = poolOn(CPU, 0);
  const start = vi.fn(async () => cpu);
  const warn = vi.fn();
  return { gpu, cpu, start, warn, pool: new FailoverPool(gpu, start, warn) };
}

test("calls that fail, that are cut off, or that come during the move all go to one new pool", async () => {
  const { gpu, start, warn, pool } = onGpu();
  gpu.pool.status.done += 10;
  const calls = [pool.map(JOBS), pool.map(JOBS), pool.map(JOBS)];
  for (const fail of gpu.calls.slice(0, 2)) fail(LOST);
  await Promise.resolve();
  expect(gpu.pool.status.ready).toBe(0);
  await Promise.all([...calls, pool.map(JOBS)]);
  expect([start.mock.calls.length, warn.mock.calls.length]).toEqual([1, 1]);
  expect([pool.device, pool.status]).toEqual([CPU, { ready: 1, lost: 0, done: 14 }]);
});

test("an error that is not the device's, or closing, moves nothing", async () => {
  const { gpu, start, pool } = onGpu();
  const [failing, waiting] = [pool.map(JOBS), pool.map(JOBS)];
  gpu.calls[0]!(new FramespanError("INVALID_OPTION", "The decoder gave no answer."));
  await expect(failing).rejects.toThrow("no answer");
  await Promise.all([pool.close(), expect(waiting).rejects.toMatchObject({ code: "PARSER_CLOSED" })]);
  expect(start).not.toHaveBeenCalled();
});

test("closing during the move leaves no pool open", async () => {
  const { gpu, cpu, start, pool } = onGpu();
  const call = pool.map(JOBS);
  gpu.calls[0]!(LOST);
  await Promise.resolve();
  await Promise.allSettled([pool.close(), call]);
  expect([start.mock.calls.length, cpu.pool.status.ready]).toEqual([1, 0]);
});

test("if the CPU's pool does not start, the next call tries again", async () => {
  const { gpu, start, pool } = onGpu();
  start.mockRejectedValueOnce(new Error("no memory"));
  const call = pool.map(JOBS);
  gpu.calls[0]!(LOST);
  await expect(call).rejects.toThrow("no memory");
  expect(await pool.map(JOBS)).toEqual([]);
});
