// Measures what reading across sentences adds to a parse, and checks that its time is linear in a text's length.
//   node bench/document-stage.js FILE [--rounds 7]
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { distributionOf } from "../dist/bench/statistics.js";
import { Parser } from "../dist/index.js";

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "7" } },
  allowPositionals: true,
});
const text = readFileSync(positionals[0] ?? new URL("sample.txt", import.meta.url), "utf8");
const parser = await Parser.load();

/**
 * @param {string} input
 * @param {boolean} entities
 */
async function secondsFor(input, entities) {
  const [began, usage] = [performance.now(), process.cpuUsage()];
  await parser.parse(input, { entities });
  const { user, system } = process.cpuUsage(usage);
  return { whole: (performance.now() - began) / 1000, ofThisProcess: (user + system) / 1e6 };
}

// The first parses warm up the workers.
for (let round = 0; round < 2; round++) await secondsFor(text, true);
const rounds = [];
for (let round = 0; round < Number(values.rounds); round++) {
  // The two take turns at going first.
  const order = round % 2 === 0 ? [true, false] : [false, true];
  const times = new Map();
  for (const entities of order) times.set(entities, await secondsFor(text, entities));
  const [on, off] = [times.get(true), times.get(false)];
  // The stage runs in this process, and the network that finds its mentions in the workers.
  const alone = (on.ofThisProcess - off.ofThisProcess) / (on.whole * availableParallelism());
  rounds.push({ on: on.whole, alone, share: 1 - off.whole / on.whole });
}
const share = distributionOf(rounds.map((round) => 100 * round.share));
const growth =
  (await secondsFor(`${text}\n\n`.repeat(10), true)).whole /
  distributionOf(rounds.map(({ on }) => on)).median;
await parser.close();
console.log(
  `The stage is ${distributionOf(rounds.map(({ alone }) => 100 * alone)).median.toFixed(1)}% of a parse.`,
);
console.log(
  `With the network for mentions it is ${share.median.toFixed(1)}% (quartiles ${share.p25.toFixed(1)} and ${share.p75.toFixed(1)}).`,
);
console.log(`A text ten times as long takes ${growth.toFixed(1)} times as long.`);
