import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FramespanError } from "../../src/errors.js";
import type { StartPool } from "../../src/host/analyser-pool.js";
import { startWebGpuIfFaster } from "../../src/host/webgpu-trial.js";
import { scratchFolder } from "../support/cli.js";

const folder = scratchFolder();
let file = "";
let trials = 0;

beforeEach(() => {
  file = join(folder, "cache", `${trials++}.json`);
  vi.useFakeTimers({ toFake: ["Date", "performance", "setTimeout", "clearTimeout"] });
});
afterEach(() => vi.useRealTimers());

/**
 * Runs a trial in which all the cores do 400 sentences a second.
 *
 * @param rates The GPU's rate in each pass, of which the last goes on. With none it does not start.
 */
async function trial(...rates: number[]) {
  const started: string[] = [];
  const open = new Set<string>();
  const start: StartPool = async (device) => {
    const { provider } = device;
    started.push(provider);
    if (rates.length === 0) throw new FramespanError("DEVICE_UNAVAILABLE", "No adapter.");
    open.add(provider);
    let pass = 0;
    const map = async (jobs: readonly unknown[], signal?: AbortSignal) => {
      const rate = provider === "cpu" ? 400 / availableParallelism() : (rates[pass++] ?? rates.at(-1)!);
      for (const _ of jobs) {
        vi.advanceTimersByTime(1000 / rate);
        signal?.throwIfAborted();
      }
      return [];
    };
    const close = async () => void open.delete(provider);
    return { device, capacity: 1, pool: { map, close, status: { ready: 1, lost: 0, done: 0 } } };
  };
  const began = Date.now();
  const outcome = await startWebGpuIfFaster(start, file).then(
    ({ device }) => device.provider,
    (error: FramespanError) => `${error.code}: ${error.message}`,
  );
  return { outcome, started, open: [...open], seconds: (Date.now() - began) / 1000 };
}

test("a GPU that beats all the cores once it is warm is kept, and the CPU is timed only once", async () => {
  expect(await trial(50, 200, 500)).toMatchObject({
    outcome: "webgpu",
    started: ["webgpu", "cpu"],
    open: ["webgpu"],
  });
  expect(await trial(500)).toMatchObject({ outcome: "webgpu", started: ["webgpu"] });
});

test("a slower GPU is closed, and is not started again for a week", async () => {
  const outcome = "DEVICE_UNAVAILABLE: It did not beat the CPU's 400 sentences a second.";
  expect(await trial(320)).toMatchObject({ outcome, open: [] });
  vi.advanceTimersByTime(6 * 86_400_000);
  expect(await trial(500)).toMatchObject({
    outcome: `${outcome} To try again, delete ${file}.`,
    started: [],
  });
  vi.advanceTimersByTime(2 * 86_400_000);
  expect(await trial(500)).toMatchObject({ outcome: "webgpu", started: ["webgpu", "cpu"] });
});

test("a software driver that takes the place of a fast GPU is given up after 15 seconds", async () => {
  await trial(500);
  expect(await trial(2)).toMatchObject({
    outcome: expect.stringContaining("did not beat"),
    open: [],
    seconds: 15,
  });
});

test("a GPU that does not start is remembered too", async () => {
  expect(await trial()).toMatchObject({ outcome: "DEVICE_UNAVAILABLE: No adapter.", started: ["webgpu"] });
  expect(await trial()).toMatchObject({ outcome: expect.stringContaining("No adapter."), started: [] });
});

test("a damaged record, or a cache that cannot be written, only costs a new trial", async () => {
  file = join(folder, "damaged.json");
  writeFileSync(file, '{"time":');
  expect((await trial(500)).outcome).toBe("webgpu");
  file = join(file, "under-a-file.json");
  expect((await trial(500)).outcome).toBe("webgpu");
});
