import type { Response } from "express";
import { expect, test } from "vitest";
import { eventually, open, textsOf } from "../explorer/browser.js";
import { hostFiles, pathsOf } from "./file-host.js";

/** Runs in the page. */
async function isCached(file: string): Promise<boolean> {
  const cache = await caches.open(`framespan ${new URL("framespan/", location.href)}`);
  return (await cache.keys()).some(({ url }) => url.includes(file));
}

/** The site that `framespan web site` wrote at `path` within a host's folder. */
export function testSite(folder: string, path: string): void {
  test("the static site parses in the tab under a sub-path, survives a failed download, and opens offline", async () => {
    const host = await hostFiles(folder);
    const page = await open(`${host.origin}${path}#/lexicon?search=bought`, { failing: true });
    await page.locator(".frames").getByRole("link", { name: "Commerce buy" }).click();
    await page.getByRole("heading", { name: "Commerce buy", level: 1 }).waitFor();
    await textsOf(page.getByRole("navigation", { name: "Views" }).getByRole("link")).toEqual([
      "Parse",
      "Lexicon",
    ]);
    expect(await page.locator("body").innerText()).not.toMatch(/server|GraphiQL/);
    expect(pathsOf(host, /\.(onnx|safetensors|wasm)$/)).toEqual([]);

    const download = new Promise<Response>((resolve) => host.faults.set("weights.safetensors", resolve));
    await page.getByRole("link", { name: "Parse", exact: true }).click();
    await page.getByLabel("Text to parse").fill("Quilla said she bought a bike.");
    await page.getByRole("progressbar", { name: /^Loading the model: \d+ of \d+ MB/ }).waitFor();
    await eventually(() => page.url()).toContain("Quilla");
    // The runtime is kept, so the second try must not download it again.
    await eventually(() => page.evaluate(isCached, "threaded.wasm")).toBe(true);
    (await download).sendStatus(503);
    await page.getByText(/weights\.safetensors could not be downloaded.*503/).waitFor();
    host.faults.clear();
    await page.getByRole("button", { name: "Try again" }).click();

    const expectParse = async () => {
      await page.getByRole("button", { name: "Commerce buy. " }).waitFor();
      await textsOf(page.locator(".statement .wording")).toContainEqual(
        expect.stringMatching(/^Quilla.*bought a bike$/),
      );
    };
    await expectParse();
    expect(await page.getByRole("progressbar").count()).toBe(0);
    expect(
      host.requests.filter((request) => !request.startsWith(`GET ${path}`) || /Quilla/.test(request)),
    ).toEqual([]);
    expect(pathsOf(host, /\.wasm$/)).toEqual([`${path}framespan/runtime/ort-wasm-simd-threaded.wasm`]);

    const licences = await (await fetch(`${host.origin}${path}licences.txt`)).text();
    for (const library of ["react", "graphql"]) expect(licences).toContain(`## ${library} - `);

    await page.evaluate(() => navigator.serviceWorker.ready);
    host.stop();
    await page.reload();
    await expectParse();
  });
}
