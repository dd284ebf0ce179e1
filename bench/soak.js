// Prints the server's memory, minute by minute, under a mix of good, refused and abandoned requests.
//   node bench/soak.js [--text FILE] [--framenet PATH] [--minutes 10]
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { median } from "../dist/bench/statistics.js";
import { cycle, LOOK_UP, PARSE, repeat, sentencesIn, startServer } from "./server-client.js";

const { values } = parseArgs({
  options: {
    text: { type: "string" },
    framenet: { type: "string" },
    minutes: { type: "string", default: "10" },
  },
});
const server = await startServer(values.framenet ? ["--framenet", values.framenet] : []);
const [sentence, frame] = [cycle(sentencesIn(values.text)), cycle(server.frames)];

const EXAMPLES = "query ($name: String!) { frame(name: $name) { definition examples { text } } }";
const CYCLIC = `{ frame(name: "Motion") { ${"roles { frame { ".repeat(6)} name ${"} } ".repeat(6)} } }`;

let sent = 0;
const page = () => Array.from({ length: 20 }, sentence).join(" ");

/** @type {(code: string) => (error: { code?: string }) => void} */
const expecting = (code) => (error) => {
  if (error.code !== code) throw error;
};

/** @type {[pause: number, send: () => Promise<unknown>][]} */
const CLIENTS = [
  [50, () => server.ask(PARSE, { text: sentence() })],
  // No two of these queries are the same, so they fill the cache of parsed queries.
  [50, () => server.ask(`{ parse(text: ${JSON.stringify(`${sent}. ${sentence()}`)}) { model } }`)],
  [50, () => server.ask(LOOK_UP, { name: frame() })],
  [300, () => server.ask(EXAMPLES, { name: frame() })],
  [3000, () => server.ask(PARSE, { text: page() })],
  [2000, () => server.ask(PARSE, { text: page() }, AbortSignal.timeout(20)).catch(expecting("ABORT_ERR"))],
  [5000, () => server.ask(CYCLIC).catch(expecting("QUERY_TOO_COMPLEX"))],
];

/** In megabytes. */
async function sample() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" })
    .split("\n")
    .map((row) => row.trim().split(/\s+/).map(Number));
  const resident = (/** @type {number} */ column) =>
    rows.reduce((total, row) => total + (row[column] === server.pid ? (row[2] ?? 0) / 1024 : 0), 0);
  const metrics = await (await fetch(new URL("/metrics", server.url))).text();
  const heap = Number(/^nodejs_heap_size_used_bytes (\d+)/m.exec(metrics)?.[1]) / 2 ** 20;
  return { main: resident(0), workers: resident(1), heap };
}

console.log("minute\trequests\tserver MB\tits heap MB\tworkers MB");
for (let minute = 1; minute <= Number(values.minutes); minute++) {
  /** @type {Awaited<ReturnType<typeof sample>>[]} */
  const samples = [];
  await Promise.all([
    repeat(60, async () => samples.push(await sample()), 3000),
    ...CLIENTS.map(([pause, send]) => repeat(60, () => send().then(() => sent++), pause)),
  ]);
  const medians = /** @type {const} */ (["main", "heap", "workers"]).map((key) =>
    median(samples.map((one) => one[key])).toFixed(0),
  );
  console.log([minute, sent, ...medians].join("\t"));
}
await server.stop();
