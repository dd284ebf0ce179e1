// Checks that one client's exports do not hurt the others, and that a CSV's time is linear in its columns.
// It exits with 1 if a figure is out of bounds. It reads the server's memory from /proc, and so needs Linux.
//   node bench/exports.js [--documents 500] [--seconds 4]
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { distributionOf, sum } from "../dist/bench/statistics.js";
import { MAIN, repeat, sentencesIn, startServer } from "./server-client.js";

const { values } = parseArgs({
  options: { documents: { type: "string", default: "500" }, seconds: { type: "string", default: "4" } },
});
const seconds = Number(values.seconds);

const EXPORTS = 10;
const WIDE = { rows: 200, columns: [200, 2000] };
const SMALL_QUERY = `{ corpus(name: "long") { instances(first: 5) { nodes { frame { name } sentence { text } } } } }`;

const folder = mkdtempSync(join(tmpdir(), "framespan-bench-"));
process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
const store = join(folder, "store");

/**
 * Makes a corpus of documents that all have one text. The first is indexed alone, so that the rest copy its parse.
 * @param {string} corpus
 * @param {string} text
 * @param {number} rows
 * @param {number} columns
 */
function makeCorpus(corpus, text, rows, columns) {
  const lines = Array.from({ length: rows }, (_, id) => {
    const fields = Array.from({ length: columns }, (_, column) => [`c${column}`, `v${(id + column) % 97}`]);
    return `${JSON.stringify({ id: `d${id}`, text, ...Object.fromEntries(fields) })}\n`;
  });
  const file = join(folder, `${corpus}.jsonl`);
  for (const part of [lines.slice(0, 1), lines]) {
    writeFileSync(file, part.join(""));
    execFileSync(process.execPath, [MAIN, "index", file, "--store", store, "--corpus", corpus], {
      stdio: "pipe",
    });
  }
}

makeCorpus("long", sentencesIn().join(" "), Number(values.documents), 2);
for (const columns of WIDE.columns) makeCorpus(`wide-${columns}`, "Mia bought a bike.", WIDE.rows, columns);

const server = await startServer(["--store", store, "--workers", "1", "--no-framenet"]);

/** @param {Record<string, string>} parameters */
function startExport(parameters) {
  return get(new URL(`/export?${new URLSearchParams(parameters)}`, server.url)).on("error", () => {});
}

/**
 * The server's resident memory, now or at its peak, in megabytes.
 * @param {"VmRSS" | "VmHWM"} key
 */
function memory(key) {
  const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
  return (Number(new RegExp(`${key}:\\s*(\\d+)`).exec(status)?.[1]) * 1024) / 1e6;
}

/**
 * @param {string} title
 * @param {number} figure
 * @param {number} most
 */
function report(title, figure, most) {
  console.log(`${figure <= most ? "ok  " : "FAIL"} ${title}: ${figure.toFixed(1)} (at most ${most})`);
  if (!(figure <= most)) process.exitCode = 1;
}

/** Waits until the server uses next to no processor time. The 14th and 15th fields count that in hundredths of a second. */
async function untilQuiet() {
  const ticks = () =>
    sum(readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number));
  for (let before = Number.NEGATIVE_INFINITY; ticks() - before > 5; await setTimeout(1000)) before = ticks();
}

const timeSmallQuery = async () => distributionOf(await repeat(seconds, () => server.ask(SMALL_QUERY), 10));

await timeSmallQuery();
const alone = await timeSmallQuery();
const idle = memory("VmRSS");
// This starts the peak again from the present size.
writeFileSync(`/proc/${server.pid}/clear_refs`, "5");
const { corpus } = await server.ask('{ corpus(name: "long") { instanceCount { count } } }');
console.log(
  `${corpus.instanceCount.count} instances. Alone, a small query takes ${alone.median.toFixed(1)} ms, and the server ${idle.toFixed(0)} MB.`,
);

/** @param {string} situation */
async function reportSmallQuery(situation) {
  const { median, p99 } = await timeSmallQuery();
  report(
    `Small query ${situation}, median ${median.toFixed(1)} ms, p99 ${p99.toFixed(0)} ms; times as long as alone`,
    median / alone.median,
    3,
  );
}

// A client that listens for its response and reads none of it stalls once the sockets' buffers are full.
const stalled = Array.from({ length: EXPORTS }, (_, index) =>
  startExport({ corpus: "long", question: "instances", format: index % 2 ? "jsonl" : "csv" }),
);
const responses = Promise.all(stalled.map((request) => once(request, "response")));
await reportSmallQuery(`as ${EXPORTS} exports begin`);
if ((await responses).some(([response]) => response.statusCode !== 200))
  throw new Error("An export was refused.");
await untilQuiet();
await reportSmallQuery("once they have stalled");
for (const request of stalled) request.destroy();
// These leave as soon as their first rows come.
for (let count = 0; count < EXPORTS; count++)
  startExport({ corpus: "long", question: "instances" }).on("response", (response) => response.destroy());
await reportSmallQuery(`as ${EXPORTS} more begin and leave`);
report("Peak memory above idle, MB", memory("VmHWM") - idle, 150);

const times = [];
for (const columns of WIDE.columns) {
  const runs = [];
  for (let run = 0; run < 3; run++) {
    const start = performance.now();
    const [response] = await once(
      startExport({ corpus: `wide-${columns}`, question: "documents" }),
      "response",
    );
    if (response.statusCode !== 200) throw new Error("An export was refused.");
    await finished(response.resume());
    runs.push(performance.now() - start);
  }
  times.push(distributionOf(runs).median);
}
const [narrow = 0, wide = 0] = times;
report(
  `CSV of ${WIDE.rows} rows, ${narrow.toFixed(0)} ms with ${WIDE.columns[0]} columns and ${wide.toFixed(0)} ms with ${WIDE.columns[1]}; times as long`,
  wide / narrow,
  15,
);
await server.stop();
