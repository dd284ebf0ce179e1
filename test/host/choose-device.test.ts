import { expect, test, vi } from "vitest";
import { FramespanError } from "../../src/errors.js";
import { startOn } from "../../src/host/choose-device.js";
import { hasNvidiaDriver, mayHaveWebGpu } from "../../src/host/gpu-hardware.js";
import type { Device, DeviceChoice } from "../../src/runtime/device.js";

vi.mock("../../src/host/gpu-hardware.js");

/** Gives the devices that were tried, in order, and any warnings. */
async function choose(choice: DeviceChoice | undefined, present: string[], working: string[]) {
  vi.mocked(hasNvidiaDriver).mockReturnValue(present.includes("cuda"));
  vi.mocked(mayHaveWebGpu).mockReturnValue(present.includes("webgpu"));
  const tried: string[] = [];
  const warnings: string[] = [];
  const start = async ({ provider }: Device): Promise<void> => {
    tried.push(provider);
    if (provider !== "cpu" && !working.includes(provider))
      throw new FramespanError("DEVICE_UNAVAILABLE", `No ${provider}.`);
  };
  await startOn(choice, start, (message) => warnings.push(message));
  return { tried: tried.join(" "), warnings };
}

const BOTH = ["cuda", "webgpu"];

test.each<[DeviceChoice | undefined, string[], string[], string, RegExp?]>([
  ["auto", BOTH, BOTH, "cuda"],
  ["auto", BOTH, ["webgpu"], "cuda webgpu"],
  ["auto", BOTH, [], "cuda webgpu cpu", /No cuda\. WebGPU was passed over: No webgpu\.$/],
  ["auto", [], BOTH, "cpu", /has no GPU/],
  [undefined, [], BOTH, "cpu"],
  [undefined, ["webgpu"], BOTH, "webgpu"],
  [undefined, ["webgpu"], [], "webgpu cpu"],
  [undefined, BOTH, [], "cuda webgpu cpu", /No cuda\.$/],
  ["cpu", BOTH, BOTH, "cpu"],
  ["webgpu", [], BOTH, "webgpu"],
])("%s, where %j are present and %j work, tries %s", async (choice, present, working, tried, warning) => {
  expect(await choose(choice, present, working)).toEqual({
    tried,
    warnings: warning ? [expect.stringMatching(warning)] : [],
  });
});

test("a device that is named never gives way to another", async () => {
  await expect(choose("cuda", BOTH, ["webgpu"])).rejects.toThrow(/^CUDA cannot be used.*No cuda\.$/);
  await expect(choose("webgpu", BOTH, ["cuda"])).rejects.toThrow(/^WebGPU cannot be used.*No webgpu\.$/);
});
