import { FramespanError } from "../errors.js";
import { CPU, type Device, type DeviceChoice, inBatchesOn } from "../runtime/device.js";
import { hasNvidiaDriver, mayHaveWebGpu } from "./gpu-hardware.js";

const ADVICE = {
  cuda: "CUDA cannot be used. To use a GPU, install the NVIDIA driver for Linux, CUDA and cuDNN, and download the CUDA provider with `node node_modules/onnxruntime-node/script/install.js`.",
  webgpu:
    "WebGPU cannot be used. It needs the optional package onnxruntime-node, and an Apple silicon Mac with macOS 14, Windows with a Direct3D 12 driver, or Linux on x64 with libvulkan.so.1 and the GPU's Vulkan driver. Install what is missing, or choose the device cpu.",
};

export function cpuDevice(): Device {
  return process.env.FRAMESPAN_GRAPHS === "float" ? inBatchesOn("cpu") : CPU;
}

/** Whether an error may be the device's fault. A driver that crashes takes its worker with it. */
export function isDeviceFailure(error: unknown): error is FramespanError {
  return error instanceof FramespanError && ["DEVICE_UNAVAILABLE", "WORKER_FAILED"].includes(error.code);
}

/**
 * Calls `start` with the device for a user's choice. `auto` tries CUDA and then WebGPU, and warns if it falls
 * back to the CPU. No choice is like `auto`, but warns only if CUDA fails on a machine with an NVIDIA driver.
 */
export async function startOn<Started>(
  choice: DeviceChoice | undefined,
  start: (device: Device) => Promise<Started>,
  warn: (message: string) => void,
): Promise<Started> {
  if (choice === "cpu") return start(cpuDevice());
  const isNamed = choice === "cuda" || choice === "webgpu";
  const present = { cuda: hasNvidiaDriver, webgpu: mayHaveWebGpu };
  const gpus = isNamed ? [choice] : (["cuda", "webgpu"] as const).filter((gpu) => present[gpu]());
  const reasons: string[] = [];
  for (const gpu of gpus) {
    try {
      return await start(inBatchesOn(gpu));
    } catch (error) {
      if (!isDeviceFailure(error)) throw error;
      const advice = `${ADVICE[gpu]} The cause: ${error.message}`;
      if (isNamed) throw new FramespanError("DEVICE_UNAVAILABLE", advice);
      if (gpu === "cuda") reasons.push(advice);
      else if (choice === "auto") reasons.push(`WebGPU was passed over: ${error.message}`);
    }
  }
  if (choice === "auto" && gpus.length === 0)
    reasons.push("this machine has no GPU that CUDA or WebGPU can use.");
  if (reasons.length > 0) warn(`Running on the CPU, because ${reasons.join(" ")}`);
  return start(cpuDevice());
}
