import { FramespanError } from "../../errors.js";
import type { Provider } from "../catalogue.js";
import type { WebParserOptions } from "../options.js";

/** The part of WebGPU that is used here. TypeScript's own types do not have it. */
interface Gpu {
  requestAdapter(): Promise<{ info?: { isFallbackAdapter?: boolean } } | null>;
}

/**
 * Where to run, for a user's choice. A software driver is far slower than WebAssembly, so it is used only if
 * WebGPU is asked for by name. `auto` warns if it takes the CPU, and no choice does the same silently.
 */
export async function chooseProvider(
  choice: WebParserOptions["device"],
  warn: (message: string) => void,
): Promise<Provider> {
  if (choice === "cpu") return "cpu";
  const adapter = await (navigator as { gpu?: Gpu }).gpu?.requestAdapter().catch(() => null);
  if (adapter && (choice === "webgpu" || !adapter.info?.isFallbackAdapter)) return "webgpu";
  if (choice === "webgpu") {
    throw new FramespanError(
      "DEVICE_UNAVAILABLE",
      'This browser offers no WebGPU adapter. Leave out the option "device" to use the CPU where there is none.',
    );
  }
  if (choice === "auto") warn("Running on the CPU, because this browser offers no GPU through WebGPU.");
  return "cpu";
}
