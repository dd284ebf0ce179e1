// Times the server under load, beside the command line on the same sentences.
//   node bench/load.js [--text FILE] [--warm-up 15] [--seconds 10] [--clients 32]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { distributionOf } from "../dist/bench/statistics.js";
import { cycle, LOOK_UP, MAIN, PARSE, repeat, sentencesIn, startServer } from "./server-client.js";

const { values } = parseArgs({
  options: {
    text: { type: "string" },
    "warm-up": { type: "string", default: "15" },
    seconds: { type: "string", default: "10" },
    clients: { type: "string", default: "32" },
  },
});
const seconds = Number(values.seconds);
const clients = Number(values.clients);
const sentences = sentencesIn(values.text);

/** Both sides get this long to start their workers and compile their code, before they are timed. */
const WARM_UP = Number(values["warm-up"]);

const SHORT = "Mia bought a bike from her neighbour yesterday.";

/** Sentences a second that `framespan parse` writes from a file, once it is under way. */
async function commandRate() {
  const folder = mkdtempSync(join(tmpdir(), "framespan-load-"));
  const file = join(folder, "sentences.jsonl");
  const next = cycle(sentences);
  writeFileSync(file, Array.from({ length: 200_000 }, () => JSON.stringify({ text: next() })).join("\n"));
  const child = spawn(process.execPath, [MAIN, "parse", "--input", file, "--format", "jsonl"]);
  process.once("exit", () => child.kill());
  let lines = 0;
  child.stdout.on("data", (chunk) => {
    if (chunk.includes('"error":{')) throw new Error("The command failed on a sentence.");
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  });
  await once(child.stdout, "data");
  await setTimeout(WARM_UP * 1000);
  const [before, start] = [lines, performance.now()];
  await setTimeout(seconds * 1000);
  const rate = (lines - before) / ((performance.now() - start) / 1000);
  if (!child.kill()) throw new Error("The command ran out of sentences. Give fewer --seconds.");
  await once(child, "exit");
  rmSync(folder, { recursive: true });
  return rate;
}

/** @param {number[]} times */
function latency(times) {
  const { median, p99 } = distributionOf(times);
  return `median ${median.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms (${times.length} requests)`;
}

const command = await commandRate();
console.log(`framespan parse, from a file: ${command.toFixed(0)} sentences/s`);

const server = await startServer(["--no-framenet"]);
const [sentence, frame] = [cycle(sentences), cycle(server.frames)];
const short = () => server.ask(PARSE, { text: SHORT });

/** @param {number} duration */
async function crowd(duration) {
  const start = performance.now();
  const [lookUps = [], ...parses] = await Promise.all([
    repeat(duration, () => server.ask(LOOK_UP, { name: frame() }), 25),
    ...Array.from({ length: clients }, () => repeat(duration, () => server.ask(PARSE, { text: sentence() }))),
  ]);
  return { lookUps, parses: parses.flat(), elapsed: (performance.now() - start) / 1000 };
}

await crowd(WARM_UP);
const { lookUps, parses, elapsed } = await crowd(seconds);
const rate = parses.length / elapsed;
console.log(
  `${clients} clients, a sentence a request: ${rate.toFixed(0)} sentences/s, ${((100 * rate) / command).toFixed(0)}% of that`,
);
console.log(`  their requests: ${latency(parses)}`);
console.log(`  lexicon queries meanwhile: ${latency(lookUps)}`);
console.log(`One short sentence, alone: ${latency(await repeat(seconds / 5, short))}`);

const text = Array.from({ length: 10_000 }, sentence).join(" ").slice(0, 100_000);
const [, shorts, meanwhile] = await Promise.all([
  repeat(seconds / 2, () => server.ask(PARSE, { text })),
  repeat(seconds / 2, short, 25),
  repeat(seconds / 2, () => server.ask(LOOK_UP, { name: frame() }), 25),
]);
console.log(`One short sentence, beside texts of 100,000 characters: ${latency(shorts)}`);
console.log(`  lexicon queries meanwhile: ${latency(meanwhile)}`);
await server.stop();
