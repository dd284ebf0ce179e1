import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { deviceLines } from "../../src/bench/format-device.js";
import { timeDevice } from "../../src/bench/time-device.js";
import { type DeviceChoice, Parser } from "../../src/index.js";
import { framespan, scratchFolder } from "../support/cli.js";
import { butForRounding } from "../support/rounding.js";

const folder = scratchFolder();
const NODE_OPTIONS = "--require ./test/support/fake-gpu.cjs";
const TEXT = `Mia bought a bike. Yes. The old council sold it to Tom after a long debate. !!! She gave up.
Nobody believed that the company had agreed to buy its rival. It rained. Prices rose by 4% in May.`;

afterEach(() => vi.unstubAllEnvs());

/** Parses the text on a pretend GPU that has some fault. */
async function parseWith(fault: string, device: DeviceChoice = "webgpu") {
  const log = join(folder, `${fault}.log`);
  for (const [name, value] of Object.entries({ NODE_OPTIONS, FAKE_GPU: fault, FAKE_GPU_LOG: log }))
    vi.stubEnv(name, value);
  const warnings: string[] = [];
  const parser = await Parser.load({ device, workers: 1, onWarning: (message) => warnings.push(message) });
  onTestFinished(() => parser.close());
  const document = await parser.parse(TEXT);
  const count = (event: string): number => readFileSync(log, "utf8").split(event).length - 1;
  return { parser, document, warnings, count };
}

test("a GPU with room for two sentences parses as the CPU's float graphs do, and its buffers are freed", async () => {
  const { parser, document, warnings, count } = await parseWith("small");
  expect([parser.device, warnings]).toEqual(["webgpu", []]);
  expect(count("refused")).toBeGreaterThan(0);
  expect(count("kept")).toBeGreaterThan(0);
  expect(count("freed")).toBe(count("kept"));
  vi.stubEnv("FRAMESPAN_GRAPHS", "float");
  expect(document).toEqual(butForRounding((await parseWith("none", "cpu")).document));
});

test.each([
  ["lost", "WebGPU device lost (1): the GPU was reset."],
  ["crash", "No supported adapters"],
])("a GPU with the fault %s costs no sentence", async (fault, cause) => {
  const { parser, document, warnings } = await parseWith(fault);
  expect(warnings).toEqual([`Going on with the CPU, because webgpu failed: ${cause}`]);
  expect([parser.device, parser.workers.ready]).toEqual(["cpu", 1]);
  const framesOf = ({ sentences }: typeof document) =>
    sentences.map(({ frames }) => frames.map(({ frame }) => frame));
  expect(framesOf(document)[0]).toContain("Commerce_buy");
  expect(framesOf(document)).toEqual(framesOf(await parser.parse(TEXT)));
});

test.each([
  ["parse", "Hi"],
  ["bench", "--quick", "--max-sentences", "1"],
])("%s says what WebGPU needs where it is missing", async (...args) => {
  const { code, stderr } = await framespan([...args, "--device", "webgpu"], {
    env: { NODE_OPTIONS, FAKE_GPU: "absent" },
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /^error: WebGPU cannot be used\..*Vulkan driver.* The cause: No supported adapters\n$/m,
  );
});

test("a current runtime that cannot load gives way to the older one, which has no GPU", async () => {
  const { document, warnings } = await parseWith("old system", "cpu");
  expect(document.sentences[0]!.frames.map(({ frame }) => frame)).toContain("Commerce_buy");
  expect(warnings).toEqual([]);
  await expect(parseWith("old system")).rejects.toMatchObject({
    code: "DEVICE_UNAVAILABLE",
    message: expect.stringContaining("onnxruntime-node did not load (a shared library is missing)"),
  });
});

test("where neither runtime loads, the error names the platforms", async () => {
  await expect(parseWith("musl", "cpu")).rejects.toMatchObject({
    code: "DEVICE_UNAVAILABLE",
    message: expect.stringMatching(/not Alpine.*a shared library is missing/),
  });
});

test("the benchmark times a device beside the CPU", async () => {
  vi.stubEnv("NODE_OPTIONS", NODE_OPTIONS);
  const options = { device: "webgpu", workers: 1, quick: true, onProgress() {} } as const;
  const report = await timeDevice("Mia bought a bike. Tom sold a car.", options);
  expect(report).toMatchObject({
    chosen: { device: "webgpu" },
    cpu: { device: "cpu" },
    answers: { compared: 2, agreed: 2 },
  });
  expect(report.ratio).toBeGreaterThan(0);
  expect(deviceLines(report).join("\n")).toMatch(
    /webgpu( +[\d.,]+){3}\n +cpu( +[\d.,]+){3}\n.* in 2 of 2 sentences/,
  );
});
