import { availableParallelism } from "node:os";
import type { Analysis, SentenceJob } from "../parser/analysis.js";
import type { Device } from "../runtime/device.js";
import type { AnalyserSetup } from "./start-analyser.js";
import { workerLoadOf } from "./worker-load.js";
import { WorkerPool } from "./worker-pool.js";

const WORKER_SCRIPT = new URL("../../dist/host/worker.js", import.meta.url);

/** A run blocks its worker until the GPU answers. With two, one decodes a batch while the other's runs. */
export const GPU_WORKERS = 2;

/** The worker processes that analyse sentences on one device. */
export interface AnalyserPool {
  device: Device;
  /** How many sentences keep them all busy. */
  capacity: number;
  pool: Pick<WorkerPool<AnalyserSetup, SentenceJob, Analysis>, "map" | "status" | "close">;
}

/** Starts a pool on a device, with the given number of workers or else the usual one. */
export type StartPool = (device: Device, workers?: number) => Promise<AnalyserPool>;

export async function startAnalyserPool(
  setup: Promise<Omit<AnalyserSetup, "device">>,
  device: Device,
  workers?: number,
  atOnce?: number,
): Promise<AnalyserPool> {
  const size = workers ?? (device.provider === "cpu" ? availableParallelism() : GPU_WORKERS);
  const { depth, inTurn, sentences, weigh } = workerLoadOf(device);
  const pool = await WorkerPool.start<AnalyserSetup, SentenceJob, Analysis>({
    script: WORKER_SCRIPT,
    setup: setup.then((rest) => ({ ...rest, device })),
    size,
    atOnce,
    depth,
    inTurn,
    weigh: ({ tokens }) => weigh(tokens.length),
  });
  return { device, capacity: size * sentences, pool };
}
