import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../../support/corpora.js";
import { blocksOf } from "../../support/docs.js";
import { env, run } from "../../support/new-project.js";
import { open } from "../explorer/browser.js";
import { hostFiles, megabytesOf, pathsOf } from "./file-host.js";

export const LOADING = { timeout: 300_000 };

/** The docs' app, in Vite with no configuration. */
export function testViteApp(project: string): void {
  const vite = join(project, "node_modules/.bin/vite");
  beforeAll(() => void writeFiles(project, { "index.html": blocksOf("docs/browser.md", "html")[0]! }));

  async function expectResult(url: string): Promise<void> {
    const page = await open(url);
    expect(await page.locator("output:not(:empty)").textContent(LOADING)).toBe("Buyer: Mia, Goods: a bike");
    expect(await page.locator("progress").evaluate((bar: HTMLProgressElement) => bar.position)).toBe(1);
  }

  test("the docs' app runs on Vite's dev server", async () => {
    const server = spawn(vite, ["--host", "127.0.0.1"], { cwd: project, env: { ...env, NO_COLOR: "1" } });
    onTestFinished(async () => {
      server.kill();
      await once(server, "exit");
    });
    let url: string | undefined;
    for await (const line of createInterface(server.stdout)) {
      url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0];
      if (url) break;
    }
    server.stdout.resume();
    await expectResult(url!);
  });

  test("a bundler gives a page the browser's parser for the main entry point too", async () => {
    writeFiles(project, {
      "plain/index.html": blocksOf("docs/browser.md", "html")[0]!.replace('"framespan/web"', '"framespan"'),
    });
    await run(project, vite, "build", "plain");
    const [script] = readdirSync(join(project, "plain/dist/assets"));
    expect(readFileSync(join(project, "plain/dist/assets", script), "utf8")).toContain("catalogue.json");
  });

  test("its build runs under a sub-path, with a small script, one runtime, and at most 65 MB", async () => {
    await run(project, vite, "build", "--base", "/some/app/", "--outDir", "hosted/some/app");
    const host = await hostFiles(join(project, "hosted"));
    await expectResult(`${host.origin}/some/app/`);
    expect(pathsOf(host, /\.wasm$/)).toEqual(["/some/app/framespan/runtime/ort-wasm-simd-threaded.wasm"]);
    expect(megabytesOf(host)).toBeGreaterThan(40);
    expect(megabytesOf(host)).toBeLessThan(65);
    expect(
      host.sent.filter(([path]) => path.includes("/assets/")).map(([, bytes]) => bytes < 20_000),
    ).toEqual([true]);
  });
}
