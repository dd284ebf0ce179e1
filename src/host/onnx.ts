import type * as Onnx from "onnxruntime-node";
import { FramespanError, messageOf } from "../errors.js";
import type { Device } from "../runtime/device.js";
import type { Graph } from "../runtime/graph.js";
import type { Layout } from "../runtime/layout.js";
import { sessionGraph } from "../runtime/session-graph.js";
import { webgpuOptions } from "../runtime/webgpu.js";
import { onnxRuntime } from "./onnx-runtime.js";

/**
 * Loads an ONNX file. It runs on one thread, since there is a worker process for each core. On a GPU, every
 * failure to load or to run is `DEVICE_UNAVAILABLE`.
 */
export async function loadGraph<Output extends string>(
  path: string,
  provider: Device["provider"],
  layout?: Layout<Output>,
): Promise<Graph<Output>> {
  const { onnx, whyBaseline } = onnxRuntime();
  if (provider !== "cpu" && whyBaseline)
    throw new FramespanError("DEVICE_UNAVAILABLE", `The older ONNX Runtime has no GPU, and ${whyBaseline}.`);
  // Its log is silenced, since every error that it logs is also thrown.
  onnx.env.logLevel = "fatal";
  const session = await onnx.InferenceSession.create(path, {
    ...(provider === "webgpu" ? webgpuOptions(layout) : { executionProviders: [provider] }),
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // A memory pattern is cached for each shape of input, and nearly every sentence has a new shape.
    enableMemPattern: false,
    // With an arena, each graph would hold on to all the memory that its longest sentence needed.
    enableCpuMemArena: false,
    logSeverityLevel: 4,
  }).catch((error: unknown) => {
    if (provider !== "cpu") throw deviceError(error);
    throw new FramespanError(
      "BUNDLE_UNSUPPORTED",
      `onnxruntime cannot load ${path} on cpu: ${messageOf(error)}`,
    );
  });
  return sessionGraph<Output, Onnx.Tensor>(
    ({ data, dims }) => new onnx.Tensor(data, dims),
    (feeds) =>
      session.run(feeds).catch((error: unknown) => {
        throw provider === "cpu" ? error : deviceError(error);
      }),
  );
}

/** A failed check in ONNX Runtime puts a C++ file, function and condition before its message. They are cut. */
function deviceError(error: unknown): FramespanError {
  const message = messageOf(error).replace(/^.* was false\. (?=\S)/s, "");
  return new FramespanError("DEVICE_UNAVAILABLE", message.trim().replace(/\s+/g, " "));
}
