import { existsSync } from "node:fs";
import { FramespanError } from "../errors.js";
import { CPU, type Device, type DeviceChoice } from "../runtime/device.js";

const CUDA_ADVICE =
  "To use a GPU, install the NVIDIA driver for Linux, CUDA and cuDNN, and download the CUDA provider with `node node_modules/onnxruntime-node/script/install.js`.";

/**
 * Whether an NVIDIA driver for Linux is installed, natively or under WSL. onnxruntime-node has CUDA only
 * there.
 */
function hasNvidiaDriver(): boolean {
  return ["/proc/driver/nvidia", "/usr/lib/wsl/lib/libcuda.so"].some((path) => existsSync(path));
}

/**
 * Calls `start` with the device for a user's choice. `auto` tries CUDA, and warns if it falls back to the
 * CPU. No choice is like `auto`, but gives no warning on a machine with no NVIDIA driver.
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
