import type { DeviceBuffer, Graph, Tensor } from "./graph.js";
import { residentTensor } from "./webgpu.js";

/** A tensor of onnxruntime-node or onnxruntime-web. */
type OnnxTensor = DeviceBuffer & { location: string; dispose(): void };

/**
 * Makes a `Graph` of an ONNX Runtime session, by converting its inputs and outputs.
 *
 * @param convert Makes the runtime's own tensor.
 * @param run Runs the session.
 */
export function sessionGraph<Output extends string, Own extends OnnxTensor>(
  convert: (tensor: Tensor) => Own,
  run: (feeds: Record<string, Own>) => Promise<Record<string, Own>>,
): Graph<Output> {
  return async (feeds) => {
    const tensors: Record<string, Own> = {};
    for (const name in feeds) {
      const feed = feeds[name]!;
      tensors[name] = feed.resident ? (feed.resident.buffer as Own) : convert(feed);
    }
    const outputs = await run(tensors);
    const results: Record<string, unknown> = {};
    for (const name in outputs) {
      const output = outputs[name]!;
      results[name] = output.location === "gpu-buffer" ? residentTensor(output) : output;
    }
    return results as Record<Output, Tensor<Float32Array>>;
  };
}
