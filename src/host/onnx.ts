import { createRequire } from "node:module";
import type * as Onnx from "onnxruntime-node";
import { FramespanError, messageOf } from "../errors.js";
import type { Device } from "../runtime/device.js";
import type { Graph, Tensor } from "../runtime/graph.js";

/**
 * Loads ONNX Runtime. The current onnxruntime-node is an optional dependency, because its install script
 * fails where it cannot download the CUDA provider. The baseline is an older release, with no script and no
 * GPU.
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

/** Loads an ONNX file. It runs on one thread, since there is a worker process for each core. */
export async function loadGraph<Output extends string>(
  path: string,
  provider: Device["provider"],
): Promise<Graph<Output>> {
  const onnx = runtime();
  // Its log is silenced, since every error that it logs is also thrown.
  onnx.env.logLevel = "fatal";
  const session = await onnx.InferenceSession.create(path, {
    executionProviders: [provider],
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // A memory pattern is cached for each shape of input, and nearly every sentence has a new shape.
    enableMemPattern: false,
    // With an arena, each graph would hold on to all the memory that its longest sentence needed.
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
