import { createRequire } from "node:module";
import type * as Onnx from "onnxruntime-node";
import { FramespanError, messageOf } from "../errors.js";
import type { Device } from "../runtime/device.js";
import type { Graph, Tensor } from "../runtime/graph.js";

/**
 * The current onnxruntime-node is an optional dependency, because its install script fails where it cannot
 * download the CUDA provider. The baseline is an older release, with no script and no GPU.
 */
function runtime(): typeof Onnx {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const require = createRequire(import.meta.url);
  if (process.env.FRAMESPAN_ONNXRUNTIME !== "baseline") {
    try {
      return require("onnxruntime-node");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  return require("onnxruntime-node-baseline");
}

/** Loads a graph to run on one thread: the cores are shared out by process. */
export async function loadGraph<Output extends string>(
  path: string,
  provider: Device["provider"],
): Promise<Graph<Output>> {
  const onnx = runtime();
  // What it would log, it also throws.
  onnx.env.logLevel = "fatal";
  const session = await onnx.InferenceSession.create(path, {
    executionProviders: [provider],
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // Memory patterns are kept for each shape of input, and every sentence has another.
    enableMemPattern: false,
    // Each graph's arena would keep all that its longest sentence took.
    enableCpuMemArena: false,
    logSeverityLevel: 4,
  }).catch((error: unknown) => {
    const code = provider === "cpu" ? "BUNDLE_UNSUPPORTED" : "DEVICE_UNAVAILABLE";
    throw new FramespanError(code, `onnxruntime cannot load ${path} on ${provider}: ${messageOf(error)}`);
  });
  return async (feeds) => {
    const tensors: Record<string, Onnx.Tensor> = {};
    for (const name in feeds) tensors[name] = new onnx.Tensor(feeds[name]!.data, feeds[name]!.dims);
    return (await session.run(tensors)) as unknown as Record<Output, Tensor<Float32Array>>;
  };
}
