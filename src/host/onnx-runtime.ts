import { createRequire } from "node:module";
import type * as Onnx from "onnxruntime-node";
import { FramespanError, messageOf } from "../errors.js";

export interface Runtime {
  onnx: typeof Onnx;
  /** Why this is the baseline, which has no GPU. Absent for the current release. */
  whyBaseline?: string;
}

let loaded: Runtime | undefined;

/**
 * Loads ONNX Runtime, once. The current onnxruntime-node is an optional dependency, because its install
 * script fails where it cannot download the CUDA provider, and its binaries need a recent system. The
 * baseline is an older release, used wherever the current one is absent or cannot load.
 */
export function onnxRuntime(): Runtime {
  loaded ??= load();
  return loaded;
}

function load(): Runtime {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const require = createRequire(import.meta.url);
  let whyBaseline = "FRAMESPAN_ONNXRUNTIME is baseline";
  if (process.env.FRAMESPAN_ONNXRUNTIME !== "baseline") {
    try {
      return { onnx: require("onnxruntime-node") };
    } catch (error) {
      whyBaseline = `onnxruntime-node did not load (${firstLineOf(error)})`;
    }
  }
  try {
    return { onnx: require("onnxruntime-node-baseline"), whyBaseline };
  } catch (error) {
    throw new FramespanError(
      "DEVICE_UNAVAILABLE",
      `ONNX Runtime cannot load here. It needs macOS, Windows, or a Linux with glibc (not Alpine), on x64 or arm64. The cause: ${whyBaseline}, and the older release did not load (${firstLineOf(error)}).`,
    );
  }
}

function firstLineOf(error: unknown): string {
  return messageOf(error).split("\n")[0]!;
}
