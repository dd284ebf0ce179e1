// Measures `framespan/web` in Chromium: its first load, its agreement with Node on FrameNet's dev sentences, a short
// sentence's time against Node's on one thread, the longest task on the page, and memory over many sentences.
//   node bench/web.js FRAMENET [--sentences 300] [--rounds 50] [--soak 2000] [--device cpu|webgpu] [--package FOLDER]
// --package measures an installed copy, such as a project's node_modules/framespan, in place of this checkout.
// On WebGPU the reference is Node's float graphs. With no GPU, Chromium's software driver is used.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import express from "express";
import { chromium } from "playwright-core";
import { distributionOf } from "../dist/bench/statistics.js";
import { withRelease } from "../dist/corpora/framenet/release.js";
import { readSplit } from "../dist/corpora/framenet/splits.js";
import { agreementOf } from "./agreement.js";

const { values, positionals } = parseArgs({
  options: {
    sentences: { type: "string", default: "300" },
    rounds: { type: "string", default: "50" },
    soak: { type: "string", default: "2000" },
    device: { type: "string", default: "cpu" },
    package: { type: "string", default: fileURLToPath(new URL("..", import.meta.url)) },
  },
  allowPositionals: true,
});
if (!positionals[0]) throw new Error("Give the folder or zip of a FrameNet release.");
const SHORT = "Mia bought a bike from her neighbour for fifty dollars.";
const isGpu = values.device === "webgpu";
const dist = resolve(values.package, "dist");
/** @type {typeof import("../dist/index.js")} */
const { Parser } = await import(pathToFileURL(join(dist, "index.js")).href);

const dev = (await withRelease(positionals[0], (release) => readSplit(release, "dev"))).map(
  ({ text }) => text,
);
/** Sentences from all over the dev set, some more than once if it has too few. @param {number} count */
const sample = (count) =>
  Array.from({ length: count }, (_, index) => `${dev[Math.floor((index * dev.length) / count)]}`);

const folder = mkdtempSync(join(tmpdir(), "framespan-web-"));
execFileSync(process.execPath, [join(dist, "cli/main.js"), "web", "copy", folder]);
let downloaded = 0;
const setHeaders = (/** @type {unknown} */ _, /** @type {string} */ path) => {
  downloaded += statSync(path).size;
};
const server = express()
  .use("/framespan", express.static(join(folder, "framespan"), { setHeaders }))
  .use("/dist", express.static(dist, { setHeaders }))
  .get("/", (_, response) => response.send('<!doctype html><link rel="icon" href="data:,">'))
  .listen(0, "127.0.0.1");
await once(server, "listening");

if (isGpu) process.env.FRAMESPAN_GRAPHS = "float";
const node = await Parser.load({ workers: 1, device: "cpu" });
const browser = await chromium.launch({
  executablePath: process.env.FRAMESPAN_CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--js-flags=--expose-gc", ...(isGpu ? ["--enable-unsafe-webgpu"] : [])],
});
try {
  const page = await browser.newPage();
  page.on("console", (message) => console.warn(`The page says: ${message.text()}`));
  await page.goto(
    `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`,
  );
  const state = await page.evaluateHandle(
    async ({ entry, device }) => {
      /** @type {number[]} */
      const longTasks = [];
      const observer = new PerformanceObserver((list) =>
        longTasks.push(...list.getEntries().map((task) => task.duration)),
      );
      observer.observe({ type: "longtask" });
      /** @type {import("../dist/web-host/index.js").Parser} */
      const parser = await (await import(entry)).Parser.load({ device });
      return { parser, longTasks };
    },
    { entry: "/dist/web-host/index.js", device: values.device },
  );
  console.log(`The first load is ${(downloaded / 1e6).toFixed(1)} MB.`);

  const reference = [];
  const parsed = [];
  for (const text of sample(Number(values.sentences))) {
    reference.push(await node.parse(text, { sentences: "given" }));
    const json = await state.evaluate(
      async ({ parser }, text) => JSON.stringify(await parser.parse(text, { sentences: "given" })),
      text,
    );
    parsed.push(JSON.parse(json));
  }
  for (const [layer, { total, shared, extra }] of Object.entries(agreementOf(reference, parsed)))
    console.log(
      `${layer}: ${shared} of Node's ${total} (${((100 * shared) / total).toFixed(2)}%), and ${extra} more.`,
    );

  const rounds = [];
  for (let round = 0; round < Number(values.rounds); round++) {
    const began = performance.now();
    await node.parse(SHORT);
    const inNode = performance.now() - began;
    const inPage = await state.evaluate(async ({ parser }, text) => {
      const began = performance.now();
      await parser.parse(text);
      return performance.now() - began;
    }, SHORT);
    rounds.push({ inNode, inPage });
  }
  const inNode = distributionOf(rounds.map((round) => round.inNode)).median;
  const inPage = distributionOf(rounds.map((round) => round.inPage)).median;
  console.log(
    `A short sentence takes ${inPage.toFixed(1)} ms, ${(inPage / inNode).toFixed(1)} times Node's ${inNode.toFixed(1)} (medians).`,
  );

  // Each tenth is one long text, and has sentences from all over the dev set.
  const session = await browser.newBrowserCDPSession();
  const soak = sample(Number(values.soak));
  const megabytes = [];
  for (let tenth = 0; tenth < 10; tenth++) {
    const text = soak.filter((_, index) => index % 10 === tenth).join("\n\n");
    await state.evaluate(async ({ parser }, text) => void (await parser.parse(text)), text);
    await Promise.all([page.evaluate("gc()"), ...page.workers().map((worker) => worker.evaluate("gc()"))]);
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const ids = processInfo.filter(({ type }) => type === "renderer" || type === "GPU").map(({ id }) => id);
    const sizes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" })
      .trim()
      .split(/\s+/);
    megabytes.push(Math.round(sizes.reduce((sum, kilobytes) => sum + Number(kilobytes), 0) / 1024));
  }
  console.log(
    `Resident MB of the renderer and GPU processes, after each tenth of ${soak.length} sentences: ${megabytes.join(" ")}.`,
  );

  const { device, longTasks } = await state.evaluate(({ parser, longTasks }) => ({
    device: parser.device,
    longTasks,
  }));
  const longest = longTasks.length > 0 ? `${Math.max(...longTasks)} ms` : "under 50 ms";
  console.log(`The longest task on the page's main thread took ${longest}. The networks ran on ${device}.`);
} finally {
  await Promise.all([browser.close(), node.close()]);
  server.close();
  rmSync(folder, { recursive: true });
}
