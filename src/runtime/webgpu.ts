import type { DeviceBuffer, Tensor } from "./graph.js";
import type { Layout } from "./layout.js";

/**
 * The options of a session on WebGPU, which onnxruntime-node and onnxruntime-web share.
 *
 * WebGPU has no 64-bit integers, so a graph's arithmetic on indices stays on the CPU. The cast that begins it
 * is named `<input>.index`, and is kept there too. Otherwise each index would go to the GPU and be read back,
 * and a read waits for all the work before it.
 */
export function webgpuOptions({ inputs = {}, resident = [] }: Partial<Layout<string>> = {}) {
  const forceCpuNodeNames = Object.keys(inputs).map((input) => `${input}.index`);
  const locations = Object.fromEntries(resident.map((output) => [output, "gpu-buffer" as const]));
  return {
    executionProviders: [{ name: "webgpu" as const, forceCpuNodeNames }],
    ...(resident.length > 0 && { preferredOutputLocation: locations }),
  };
}

/** Wraps an output that ONNX Runtime left on the GPU. To feed it to a graph, give the session its `buffer`. */
export function residentTensor(buffer: DeviceBuffer & { dispose(): void }): Tensor<Float32Array> {
  const release = (): void => buffer.dispose();
  return { data: new Float32Array(), dims: buffer.dims, resident: { buffer, row: 0, release } };
}
