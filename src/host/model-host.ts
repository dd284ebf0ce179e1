import type { ModelHost } from "../models/system.js";
import { batched } from "../runtime/batched.js";
import { type Device, graphFile } from "../runtime/device.js";
import { pathIn, readerOf } from "./bundle-files.js";
import { loadGraph } from "./onnx.js";

/** Gives systems their files from disk, and their networks on onnxruntime-node. */
export function modelHostOn(device: Device): ModelHost {
  return (bundle) => ({
    readBytes: readerOf(bundle),
    precision: device.precision,
    async loadGraph(network, layout) {
      const graph = await loadGraph(pathIn(bundle, graphFile(network, device)), device.provider, layout);
      return device.batched && layout ? batched(graph, layout, setImmediate) : graph;
    },
  });
}
