import { existsSync } from "node:fs";
import { FramespanError } from "../errors.js";
import { CPU, type Device, type DeviceChoice } from "../runtime/device.js";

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
  const cpu: Device =
    process.env.FRAMESPAN_GRAPHS === "float" ? { provider: "cpu", precision: "float", batched: true } : CPU;
  if (choice === "cpu") return start(cpu);
  if (choice !== "cuda" && !hasNvidiaDriver()) {
    if (choice === "auto") warn("Running on the CPU, because this machine has no NVIDIA driver for Linux.");
    return start(cpu);
  }
  try {
    return await start({ provider: "cuda", precision: "float", batched: true });
  } catch (error) {
    if (!(error instanceof FramespanError && ["DEVICE_UNAVAILABLE", "WORKER_FAILED"].includes(error.code)))
      throw error;
    const reason = `CUDA cannot be used. ${CUDA_ADVICE} The cause: ${error.message}`;
    if (choice === "cuda") throw new FramespanError("DEVICE_UNAVAILABLE", reason);
    warn(`Running on the CPU, because ${reason}`);
    return start(cpu);
  }
}
