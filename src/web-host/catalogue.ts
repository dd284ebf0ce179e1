import type { Bundle } from "../models/bundle.js";

export const CATALOGUE_FILE = "catalogue.json";
export const CATALOGUE_FORMAT = "framespan-web";
/** It covers the folder and the messages between page and worker. The two sides must have the same one. */
export const CATALOGUE_FORMAT_VERSION = 1;

export const WORKER_FILE = "worker.js";

/** The script and the WebAssembly of each build of onnxruntime-web. The one for WebGPU can also run on the CPU. */
export const RUNTIMES = {
  cpu: { script: "runtime/ort.wasm.bundle.min.mjs", binary: "runtime/ort-wasm-simd-threaded.wasm" },
  webgpu: {
    script: "runtime/ort.webgpu.bundle.min.mjs",
    binary: "runtime/ort-wasm-simd-threaded.asyncify.wasm",
  },
} as const;

export type Provider = keyof typeof RUNTIMES;

/** What is in a folder that `framespan web copy` wrote. It is the only file that a page reads without a checksum. */
export interface Catalogue {
  format: typeof CATALOGUE_FORMAT;
  formatVersion: number;
  /** The `PIPELINE_VERSION` of the worker's script. */
  pipeline: number;
  /** Its `folder`, and those of its lenders, are paths within the catalogue's. */
  bundle: Bundle;
  /** By their paths within the folder. */
  files: Record<string, { bytes: number; sha256: string }>;
}

/** The paths of the files of a bundle and its lenders. */
export function pathsOf({ folder, manifest, lenders }: Bundle): string[] {
  const own = Object.keys(manifest.files).map((file) => `${folder}/${file}`);
  return [...new Set([...own, ...Object.values(lenders).flatMap(pathsOf)])];
}
