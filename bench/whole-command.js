// Times the whole `parse` command, start included, beside that of another built checkout, such as an earlier release.
//   node bench/whole-command.js FILE --peer FOLDER [--rounds 3]
// Memory is read from /proc, so it needs Linux.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { distributionOf } from "../dist/bench/statistics.js";

const { values, positionals } = parseArgs({
  options: { peer: { type: "string" }, rounds: { type: "string", default: "3" } },
  allowPositionals: true,
});
const [file] = positionals;
if (!file || !values.peer) throw new Error("Give a file to parse, and the other checkout as --peer.");
const FOLDERS = { ours: fileURLToPath(new URL("..", import.meta.url)), peer: values.peer };

/**
 * The megabytes of a process and its children. `Pss` counts the pages that they share once.
 * @param {number | string} pid
 * @returns {number}
 */
function memoryOf(pid) {
  try {
    const own = Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    return children.reduce((total, child) => total + memoryOf(child), (own * 1024) / 1e6);
  } catch {
    // It has just ended.
    return 0;
  }
}

/**
 * @param {string} folder
 * @param {string[]} input
 */
async function run(folder, input) {
  const began = performance.now();
  const args = [join(folder, "dist/cli/main.js"), "parse", ...input, "--format", "jsonl", "--workers", "2"];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "close");
  let megabytes = 0;
  const watch = setInterval(() => (megabytes = Math.max(megabytes, memoryOf(child.pid ?? 0))), 1000);
  const lines = [];
  for await (const line of createInterface({ input: child.stdout })) lines.push(line);
  const [code] = await ended;
  const seconds = (performance.now() - began) / 1000;
  clearInterval(watch);
  if (code !== 0) throw new Error(`The command of ${folder} exited with ${code}.`);
  /** @type {import("../dist/index.js").Sentence[]} */
  const sentences = lines.flatMap((line) => JSON.parse(line).sentences);
  const frames = sentences.flatMap(({ frames }) => frames.map(({ frame }) => frame));
  return { seconds, megabytes, sentences: sentences.length, frames: frames.length };
}

/**
 * Runs both commands in turns, and prints the medians.
 * @param {string} title
 * @param {string[]} input
 * @param {number} rounds
 */
async function race(title, input, rounds) {
  /** @type {Record<"ours" | "peer", Awaited<ReturnType<typeof run>>[]>} */
  const runs = { ours: [], peer: [] };
  for (let round = 0; round < rounds; round++) {
    for (const side of /** @type {("ours" | "peer")[]} */ (round % 2 ? ["peer", "ours"] : ["ours", "peer"]))
      runs[side].push(await run(FOLDERS[side], input));
  }
  const ratios = runs.ours.map(({ seconds }, round) => (runs.peer[round]?.seconds ?? 0) / seconds);
  console.log(
    `${title}: ${distributionOf(ratios).median.toFixed(2)} times the peer's speed (${ratios.map((ratio) => ratio.toFixed(2)).join(", ")})`,
  );
  for (const [side, own] of Object.entries(runs)) {
    const seconds = distributionOf(own.map((each) => each.seconds)).median;
    const megabytes = Math.max(...own.map((each) => each.megabytes));
    console.log(
      `  ${side}: ${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB, ${own[0]?.sentences} sentences, ${own[0]?.frames} frames`,
    );
  }
}

await race("One sentence", ["Mia bought a bike."], 5);
await race("The file", ["--input", file], Number(values.rounds));
