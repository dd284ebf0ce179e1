import { basename } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { startOn } from "../../src/host/choose-device.js";
import { modelHostOn } from "../../src/host/model-host.js";
import type { Bundle } from "../../src/models/bundle.js";
import { CPU, type Device } from "../../src/runtime/device.js";
import { type Feeds, integerRows } from "../../src/runtime/graph.js";

const runs = vi.hoisted((): [file: string, rows: number][] => []);

vi.mock("../../src/host/onnx.js", () => ({
  loadGraph:
    async (path: string) =>
    async ({ input }: Feeds) => {
      runs.push([basename(path), input!.dims[0]!]);
      return {};
    },
}));

afterEach(() => vi.unstubAllEnvs());

const files: Record<string, string> = { "net.int8.onnx": "", "net.float.onnx": "" };
const bundle = { folder: "bundle", manifest: { files } } as Bundle;

/** Calls a graph twice in one turn, and gives the file and the number of rows of each run that this made. */
async function runsOn(device: Device) {
  const layout = { inputs: { input: ["rows", "columns"] }, outputs: {}, measure: "input" };
  const graph = await modelHostOn(device)(bundle).loadGraph("net", layout);
  await Promise.all([1, 2].map((value) => graph({ input: integerRows([[value]]) })));
  return runs.splice(0);
}

test.each(["int8", "float"] as const)("the %s graphs run with batching or without", async (precision) => {
  const file = `net.${precision}.onnx`;
  expect(await runsOn({ ...CPU, precision, batched: true })).toEqual([[file, 2]]);
  expect(await runsOn({ ...CPU, precision, batched: false })).toEqual([
    [file, 1],
    [file, 1],
  ]);
});

test("FRAMESPAN_GRAPHS=float batches on the CPU, as a GPU does", async () => {
  vi.stubEnv("FRAMESPAN_GRAPHS", "float");
  expect(await startOn("cpu", runsOn, console.warn)).toEqual([["net.float.onnx", 2]]);
});

test("a file that the manifest does not list is never opened", async () => {
  const { readBytes, loadGraph } = modelHostOn(CPU)(bundle);
  await expect(readBytes("other.json")).rejects.toMatchObject({ code: "BUNDLE_DAMAGED" });
  await expect(loadGraph("other")).rejects.toThrow("does not list other.int8.onnx");
});
