import type { DeviceChoice } from "../runtime/device.js";
import { GPU_WORKERS, type StartPool, startAnalyserPool } from "./analyser-pool.js";
import { startOn } from "./choose-device.js";
import { FailoverPool } from "./failover-pool.js";
import type { AnalyserSetup } from "./start-analyser.js";
import { trialFileOf } from "./trial-record.js";
import { startWebGpuIfFaster } from "./webgpu-trial.js";

/** A worker reads about this much text in the time that another takes to start. */
const BYTES_PER_WORKER = 20_000;

interface WorkerChoices {
  choice: DeviceChoice | undefined;
  workers: number | undefined;
  /** How much input is known to be coming. Enough workers for it start together. */
  expectedBytes: number;
}

/** Starts a parser's worker processes on the device that a user chose, or else on the best that there is. */
export async function startWorkers(
  setup: Promise<Omit<AnalyserSetup, "device">>,
  { choice, workers, expectedBytes }: WorkerChoices,
  warn: (message: string) => void,
): Promise<FailoverPool> {
  const start: StartPool = (device, size = workers) =>
    startAnalyserPool(setup, device, size, Math.ceil(expectedBytes / BYTES_PER_WORKER));
  // Someone who gave a number of workers and no device was counting cores, and not copies of the model on a GPU.
  const startOnTrial: StartPool = (device, size = GPU_WORKERS) =>
    start(device, Math.min(size, workers ?? size));
  const first = await startOn(
    choice,
    async (device) =>
      device.provider === "webgpu" && choice !== "webgpu"
        ? startWebGpuIfFaster(startOnTrial, trialFileOf((await setup).bundle.id))
        : start(device),
    warn,
  );
  return new FailoverPool(first, start, warn);
}
