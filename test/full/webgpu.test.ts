import { expect, test } from "vitest";
import { framespan } from "../support/cli.js";
import { butForRounding } from "../support/rounding.js";

/** Debian's Chromium brings a Vulkan loader, and SwiftShader, a driver that runs shaders on the CPU. */
const CHROMIUM = "/usr/lib/chromium";
const SOFTWARE_DRIVER = {
  LD_LIBRARY_PATH: CHROMIUM,
  VK_ICD_FILENAMES: `${CHROMIUM}/vk_swiftshader_icd.json`,
};

// Sentences of unlike length are padded in their batches, and the second has no target.
const TEXT = "Mia bought a bike. Oh! She never sold it to the council.";

async function parse(device: string, env: Record<string, string>) {
  const args = ["parse", TEXT, "--format", "jsonl", "--workers", "1", "--device", device];
  const { stdout, stderr, code } = await framespan(args, { env });
  expect(code, stderr).toBe(0);
  return { document: JSON.parse(stdout), stderr };
}

test("WebGPU gives every layer as the float graphs on the CPU do", async () => {
  const [gpu, cpu] = await Promise.all([
    parse("webgpu", SOFTWARE_DRIVER),
    parse("cpu", { FRAMESPAN_GRAPHS: "float" }),
  ]);
  // A warning would mean that the device failed, and that the CPU did the work.
  expect(gpu.stderr).not.toContain("CPU");
  expect(JSON.stringify(gpu.document)).toMatch(/Commerce_buy.*Buyer.*buy\.01.*Commerce_sell/);
  expect(gpu.document).toEqual(butForRounding(cpu.document));
});

test("auto does not take a software driver", async () => {
  const { stderr } = await parse("auto", { ...SOFTWARE_DRIVER, CUDA_VISIBLE_DEVICES: "" });
  expect(stderr).toContain("Running on the CPU, because");
});
