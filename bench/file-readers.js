// Measures the file readers without a model, each file in a process of its own with a heap of 512 MB.
//   node bench/file-readers.js limits [NAME...]   fails unless each file past a limit is refused within 5 s of CPU time
//   node bench/file-readers.js growth [NAME...]   fails if ten times a file takes more than fifteen times the CPU time
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { GROWING, OVER_LIMITS } from "./made-files.js";

const [mode, ...names] = process.argv.slice(2);

/** Reads a file, after a small one that loads its reader if there is one. @param {string[]} paths */
async function readHere(paths) {
  const dist = (/** @type {string} */ path) => import(new URL(`../dist/${path}.js`, import.meta.url).href);
  const [{ readRecords }, { fileSource }] = [await dist("input/read-records"), await dist("files/read-text")];
  let [start, refusal] = [process.cpuUsage(), ""];
  for (const path of paths) {
    start = process.cpuUsage();
    try {
      for await (const { error } of readRecords(fileSource(path), { plainFormat: "text" }))
        refusal ||= error?.code ?? "";
    } catch (error) {
      refusal = /** @type {{ code: string }} */ (error).code;
    }
  }
  const { user, system } = process.cpuUsage(start);
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1000);
  console.log(JSON.stringify({ seconds: Number(((user + system) / 1e6).toFixed(2)), megabytes, refusal }));
}

/** @param {string} name @param {...((path: string) => any)} makers Each gives a file, or writes it. */
async function measure(name, ...makers) {
  const folder = mkdtempSync(join(tmpdir(), "framespan-"));
  try {
    const paths = makers.map((_, at) => join(folder, `${at}-${name}`));
    for (const [at, path] of paths.entries()) {
      const content = await makers[at]?.(path);
      if (content) writeFileSync(path, content);
    }
    const command = ["--max-old-space-size=512", fileURLToPath(import.meta.url), "read", ...paths];
    return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const isWanted = (/** @type {[string, unknown]} */ [name]) => names.length === 0 || names.includes(name);

if (mode === "read") {
  await readHere(names);
} else if (mode === "growth") {
  for (const [name, make] of Object.entries(GROWING).filter(isWanted)) {
    const of = (/** @type {number} */ count) => (/** @type {string} */ path) => make(count, path);
    const [small, large] = [await measure(name, of(100), of(2000)), await measure(name, of(100), of(20_000))];
    const ratio = large.seconds / small.seconds;
    console.log(
      `${name}: ${small.seconds} s, then ${large.seconds} s (${ratio.toFixed(1)} times), ${large.megabytes} MB ${large.refusal}`,
    );
    if (ratio > 15 || large.refusal) process.exitCode = 1;
  }
} else {
  for (const [name, make] of Object.entries(OVER_LIMITS).filter(isWanted)) {
    const { seconds, megabytes, refusal } = await measure(name, make);
    console.log(`${name}: ${refusal || "not refused"} after ${seconds} s, ${megabytes} MB`);
    if (seconds > 5 || refusal !== "INPUT_TOO_LARGE") process.exitCode = 1;
  }
}
