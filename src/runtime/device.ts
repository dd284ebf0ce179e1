import { existsSync } from "node:fs";
import { FramespanError } from "../errors.js";

export const DEVICE_CHOICES = ["auto", "cpu", "cuda"] as const;

export type DeviceChoice = (typeof DEVICE_CHOICES)[number];

/** Where the networks run, and how. */
export interface Device {
  provider: "cpu" | "cuda";
  /**
   * Whether to run the float graphs, in batches. The 8-bit ones take their scales from all of their input,
   * so they run a sentence at a time, and CUDA lacks their operators.
   */
  batched: boolean;
}

const CUDA_ADVICE =
  "To use a GPU, install the NVIDIA driver for Linux, CUDA and cuDNN, and download the CUDA provider with `node node_modules/onnxruntime-node/script/install.js`.";

/** onnxruntime-node has CUDA for Linux only. The second path is that of WSL. */
function hasNvidiaDriver(): boolean {
  return ["/proc/driver/nvidia", "/usr/lib/wsl/lib/libcuda.so"].some((path) => existsSync(path));
}

/**
 * Starts something on the chosen device. `auto` falls back to the CPU and says why. So does making no
 * choice, except that a machine with no GPU at all is then not worth a warning.
 */
export async function startOn<Started>(
  choice: DeviceChoice | undefined,
  start: (device: Device) => Promise<Started>,
  warn: (message: string) => void,
): Promise<Started> {
  const cpu: Device = { provider: "cpu", batched: process.env.FRAMESPAN_GRAPHS === "float" };
  if (choice === "cpu") return start(cpu);
  if (choice !== "cuda" && !hasNvidiaDriver()) {
    if (choice === "auto") warn("Running on the CPU, because this machine has no NVIDIA driver for Linux.");
    return start(cpu);
  }
  try {
    return await start({ provider: "cuda", batched: true });
  } catch (error) {
    if (!(error instanceof FramespanError && ["DEVICE_UNAVAILABLE", "WORKER_FAILED"].includes(error.code)))
      throw error;
    const reason = `CUDA cannot be used. ${CUDA_ADVICE} The cause: ${error.message}`;
    if (choice === "cuda") throw new FramespanError("DEVICE_UNAVAILABLE", reason);
    warn(`Running on the CPU, because ${reason}`);
    return start(cpu);
  }
}
