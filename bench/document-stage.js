// Measures what reading across sentences adds to a parse, and checks that its time is linear in a text's length.
//   node bench/document-stage.js FILE [--rounds 7]
import { readFileSync } from "node:fs";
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
  const began = performance.now();
  await parser.parse(input, { entities });
  return (performance.now() - began) / 1000;
}

// The first parses warm up the workers.
for (let round = 0; round < 2; round++) await secondsFor(text, true);
const rounds = [];
for (let round = 0; round < Number(values.rounds); round++) {
  // The two take turns at going first.
  const order = round % 2 === 0 ? [true, false] : [false, true];
  const times = new Map();
  for (const entities of order) times.set(entities, await secondsFor(text, entities));
  rounds.push({ on: times.get(true), share: 1 - times.get(false) / times.get(true) });
}
const share = distributionOf(rounds.map((round) => 100 * round.share));
const growth =
  (await secondsFor(`${text}\n\n`.repeat(10), true)) / distributionOf(rounds.map(({ on }) => on)).median;
await parser.close();
console.log(
  `The stage is ${share.median.toFixed(1)}% of a parse (quartiles ${share.p25.toFixed(1)} and ${share.p75.toFixed(1)}).`,
);
console.log(`A text ten times as long takes ${growth.toFixed(1)} times as long.`);
