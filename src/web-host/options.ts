import type { DecoderName } from "../decode/index.js";
import { FramespanError } from "../errors.js";

/** How much of the parser's files is there, from the network or the cache, in bytes before compression. */
export interface LoadProgress {
  loaded: number;
  total: number;
}

export interface WebParserOptions {
  /** The URL of the folder that `framespan web copy` wrote. By default, `/framespan/`. */
  model?: string | URL | undefined;
  /** By default, and with `auto`, WebGPU if the browser has a real GPU, and else the CPU, through WebAssembly. */
  device?: "auto" | "cpu" | "webgpu" | undefined;
  /** What chooses frames and arguments together. By default `joint`, unless the bundle names another. */
  decoder?: DecoderName | undefined;
  /** The most workers. A page uses one. */
  workers?: number | undefined;
  /** Called as the files arrive, and last when all have. */
  onProgress?: ((progress: LoadProgress) => void) | undefined;
  /** Called when the CPU is used in place of a GPU, or the files cannot be cached. By default, `console.warn`. */
  onWarning?: ((message: string) => void) | undefined;
  /** Aborting it stops the loading, which rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/**
 * Checks the options that stay on the page, such as callbacks, against their classes. The worker checks the
 * rest, which keeps the validators out of the page's script.
 */
export function checkOwnOptions(options: unknown, classes: Record<string, { name: string }>): void {
  const invalid = (problem: string): FramespanError =>
    new FramespanError("INVALID_OPTION", `An option is not valid: ${problem}.`);
  if (typeof options !== "object" || options === null) throw invalid("expected an object");
  for (const [name, value] of Object.entries(options)) {
    if (Object.hasOwn(classes, name)) {
      if (value !== undefined && !(value instanceof (classes[name] as FunctionConstructor)))
        throw invalid(`${name}: expected ${classes[name]!.name}`);
    } else if (typeof value === "function") throw invalid(`${name} does not take a function`);
  }
}
