export const DEVICE_CHOICES = ["auto", "cpu", "cuda", "webgpu"] as const;

export type DeviceChoice = (typeof DEVICE_CHOICES)[number];

/** Where the networks run, and how. */
export interface Device {
  provider: "cpu" | "cuda" | "webgpu";
  /** Which of a network's two graphs is run. The 8-bit one is faster on a CPU, but a GPU lacks its operators. */
  precision: "int8" | "float";
  /**
   * Whether several sentences share one run of a graph. An 8-bit graph takes its scales from its whole input,
   * so in a batch its sentences would change each other's results.
   */
  batched: boolean;
}

/** The usual way to run on a CPU, for which a bundle's scores are measured. */
export const CPU: Device = { provider: "cpu", precision: "int8", batched: false };

/** The way to run on a GPU. A CPU can run the same way, to check it. */
export function inBatchesOn(provider: Device["provider"]): Device {
  return { provider, precision: "float", batched: true };
}

/** The name of a network's file in a bundle. */
export function graphFile(network: string, { precision }: Device): string {
  return `${network}.${precision}.onnx`;
}
