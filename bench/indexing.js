// Times `framespan index` beside `framespan parse` on the same file, as whole commands, and follows the indexer's memory.
//   node bench/indexing.js FILE.jsonl [--queue redis://…]
// With --queue, one more run goes through that Redis, with one `framespan worker`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { MAIN } from "./server-client.js";

const { values, positionals } = parseArgs({ options: { queue: { type: "string" } }, allowPositionals: true });
const [file = ""] = positionals;
const folder = mkdtempSync(join(tmpdir(), "framespan-bench-"));

const REPORT_MEMORY = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';

/**
 * The command's seconds, the peak megabytes of its main process, and what it said.
 * @param {string[]} args
 */
async function run(...args) {
  const start = performance.now();
  const child = spawn(
    process.execPath,
    ["--import", `data:text/javascript,${REPORT_MEMORY}`, MAIN, ...args],
    {
      stdio: ["ignore", openSync(join(folder, "output"), "w"), "pipe"],
    },
  );
  const [log, [code]] = await Promise.all([
    text(/** @type {NodeJS.ReadableStream} */ (child.stderr)),
    once(child, "exit"),
  ]);
  if (code !== 0) throw new Error(log);
  const megabytes = Number([...log.matchAll(/peak (\d+)/g)].at(-1)?.[1]) / 1024;
  return { seconds: (performance.now() - start) / 1000, megabytes, log };
}

try {
  const parse = await run("parse", "--input", file, "--format", "jsonl");
  const index = ["index", file, "--store", join(folder, "store"), "--corpus"];
  const runs = new Map([
    ["parse", parse],
    ["index", await run(...index, "here")],
  ]);
  if (values.queue) {
    const worker = spawn(process.execPath, [MAIN, "worker", "--queue", values.queue], { stdio: "ignore" });
    runs.set(
      "index --queue",
      await run(...index, "queued", "--queue", values.queue).finally(() => worker.kill()),
    );
  }
  const sentences = Number(/Parsed ([\d,]+)/.exec(runs.get("index")?.log ?? "")?.[1]?.replaceAll(",", ""));
  for (const [name, { seconds, megabytes }] of runs) {
    const rate = `${(sentences / seconds).toFixed(1)} sentences/s, ${((100 * parse.seconds) / seconds).toFixed(0)}% of parse`;
    console.log(
      `${name}: ${sentences} sentences in ${seconds.toFixed(1)} s, ${rate}, ${megabytes.toFixed(0)} MB`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
