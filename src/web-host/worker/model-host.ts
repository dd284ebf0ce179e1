import { damaged } from "../../models/bundle.js";
import type { ModelHost } from "../../models/system.js";
import { batched } from "../../runtime/batched.js";
import { CPU, graphFile, inBatchesOn } from "../../runtime/device.js";
import { nextTask } from "./next-task.js";
import type { Runtime } from "./onnx.js";

/**
 * Gives systems their files from memory, and their networks on onnxruntime-web. As in Node, the CPU runs 8-bit
 * graphs on one sentence at a time, and a GPU runs float graphs in batches.
 *
 * @param files The files of the bundle and its lenders, by their paths in the catalogue.
 */
export function modelHostOn(runtime: Runtime, files: ReadonlyMap<string, Uint8Array>): ModelHost {
  const device = runtime.provider === "cpu" ? CPU : inBatchesOn(runtime.provider);
  return ({ folder, manifest }) => {
    function bytesOf(file: string): Uint8Array {
      const bytes = files.get(`${folder}/${file}`);
      if (!bytes) throw damaged(folder, `its manifest does not list ${file}`);
      return bytes;
    }
    const weights = Object.keys(manifest.files).filter((file) => file.endsWith(".safetensors"));
    return {
      readBytes: async (file) => bytesOf(file),
      precision: device.precision,
      async loadGraph(network, layout) {
        const file = graphFile(network, device);
        const externalData = weights.map((path) => ({ path, data: bytesOf(path) }));
        const graph = await runtime.loadGraph(file, bytesOf(file), externalData, layout);
        return device.batched && layout
          ? batched(graph, layout, (flush) => void nextTask().then(flush))
          : graph;
      },
    };
  };
}
