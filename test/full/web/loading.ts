import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { executablePath, open } from "../explorer/browser.js";
import { openBarePage } from "./bare-page.js";
import { megabytesOf, pathsOf } from "./file-host.js";

/** Runs in the page. */
async function loadAndParse(): Promise<string | undefined> {
  const parser = await load();
  const { sentences } = await parser.parse("Mia bought a bike.");
  await parser.close();
  return sentences[0]?.frames[0]?.frame;
}

export function testLoading(project: string): void {
  const openPage = () => openBarePage(project, (url) => open(url, { failing: true }));
  const copied = (path: string) => readFileSync(join(project, "public/framespan", path));

  test("a failed download names its cause and can be tried again, and later visits need no host", async () => {
    const { host, page } = await openPage();
    const failure = () => page.evaluate(() => failureOf(load()));
    const inventory = copied("model/inventory.json");

    host.faults.set("catalogue.json", (response) => response.sendStatus(503));
    expect(await failure()).toMatch(/^DOWNLOAD_FAILED: http.*catalogue\.json could not be downloaded.*503/);
    host.faults.clear();
    host.faults.set("inventory.json", (response) => {
      response
        .set("content-length", `${inventory.length}`)
        .write(inventory.subarray(0, 999), () => response.destroy());
    });
    expect(await failure()).toMatch(/^DOWNLOAD_FAILED: http.*inventory\.json could not be downloaded/);
    for (const wrong of [Buffer.from(inventory).fill(32, 5, 6), Buffer.concat([inventory, inventory])]) {
      host.faults.set("inventory.json", (response) => response.send(wrong));
      expect(await failure()).toMatch(/^BUNDLE_DAMAGED: http.*inventory\.json does not have the SHA-256/);
    }
    host.faults.clear();
    const steps = await page.evaluate(async () => {
      const steps: { loaded: number; total: number }[] = [];
      await (await load({ onProgress: (step) => steps.push(step) })).close();
      return steps;
    });
    const loaded = steps.map((step) => step.loaded);
    expect(loaded).toEqual(loaded.toSorted((left, right) => left - right));
    expect([loaded[0], loaded.at(-1)]).toEqual([0, steps[0]!.total]);
    expect(pathsOf(host, /worker\.js$/)).toHaveLength(1);

    // On a second visit, only a file that was damaged in the cache is downloaded again.
    await page.reload();
    await page.evaluate(async () => {
      const cache = await caches.open((await caches.keys())[0]!);
      await cache.put(
        (await cache.keys()).find(({ url }) => url.includes("linker.json"))!,
        new Response("{}"),
      );
      await cache.put("public/framespan/model/earlier.onnx", new Response(""));
    });
    host.sent.length = 0;
    expect(await page.evaluate(loadAndParse)).toBe("Commerce_buy");
    expect(pathsOf(host, /(?<!catalogue\.json)$/)).toEqual(["/public/framespan/model/linker.json"]);
    expect(
      await page.evaluate(async () => !!(await caches.match("public/framespan/model/earlier.onnx"))),
    ).toBe(false);

    // An update that cannot be downloaded leaves the old model whole.
    const update = JSON.parse(String(copied("catalogue.json")));
    update.files["model/inventory.json"].sha256 = "0".repeat(64);
    host.faults.set("catalogue.json", (response) => response.json(update));
    expect(await failure()).toMatch(/^BUNDLE_DAMAGED/);
    host.stop();
    expect(await page.evaluate(loadAndParse)).toBe("Commerce_buy");
  });

  test("a wrong folder or option is refused, and loading can be cancelled", async () => {
    const { host, page } = await openPage();
    const failure = (options: object) => page.evaluate((options) => failureOf(load(options)), options);
    host.faults.set("app/catalogue.json", (response) => response.send("<!doctype html>"));
    host.faults.set("old/catalogue.json", (response) =>
      response.json({ format: "framespan-web", formatVersion: 0 }),
    );
    for (const model of ["nowhere", "app"])
      expect(await failure({ model })).toMatch(/^BUNDLE_MISSING: .*Run `npx framespan web copy`/);
    expect(await failure({ model: "old" })).toMatch(/^BUNDLE_UNSUPPORTED: Another release/);
    for (const options of [{ device: "cuda" }, { modle: "x" }, { onProgress: 1 }, { model: 1 }])
      expect(await failure(options)).toMatch(new RegExp(`^INVALID_OPTION: .*${Object.keys(options)}`));
    expect(pathsOf(host, /\/(model|runtime)\//)).toEqual([]);

    host.faults.set("weights.safetensors", () => {});
    const cancelled = await page.evaluate(() => {
      const loading = new AbortController();
      return failureOf(
        load({ signal: loading.signal, onProgress: ({ loaded }) => loaded > 0 && loading.abort() }),
      );
    });
    expect(cancelled).toMatch(/^AbortError/);
    await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(0);
  });

  // The software driver takes too long to compile the shaders for a whole parse, which `bench/web.js` runs.
  test("WebGPU loads at most 80 MB, and if its device is lost the CPU goes on with the same runtime", async () => {
    const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-webgpu"] });
    onTestFinished(() => browser.close());
    const { host, page } = await openBarePage(project, async (url) => {
      const page = await browser.newPage();
      await page.goto(url);
      return page;
    });
    const state = await page.evaluateHandle(async () => {
      const warnings: string[] = [];
      return { warnings, parser: await load({ device: "webgpu", onWarning: (text) => warnings.push(text) }) };
    });
    expect(await state.evaluate(({ parser }) => parser.device)).toBe("webgpu");
    await page.workers()[0]!.evaluate(() => {
      const { createShaderModule } = GPUDevice.prototype;
      GPUDevice.prototype.createShaderModule = function (descriptor: unknown) {
        this.destroy();
        return createShaderModule.call(this, descriptor);
      };
    });
    const after = await state.evaluate(async ({ parser, warnings }) => {
      const { sentences } = await parser.parse("Mia bought a bike. Tom sold a car.");
      return { frames: sentences.map(({ frames }) => frames[0]?.frame), device: parser.device, warnings };
    });
    expect(after).toEqual({
      frames: ["Commerce_buy", "Commerce_sell"],
      device: "cpu",
      warnings: [expect.stringContaining("Running on the CPU, because WebGPU failed")],
    });
    expect(pathsOf(host, /\.wasm$/)).toEqual([
      "/public/framespan/runtime/ort-wasm-simd-threaded.asyncify.wasm",
    ]);
    expect(megabytesOf(host)).toBeLessThan(80);
  });
}
