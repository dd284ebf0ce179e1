// Times indexing a file of equal texts again, at two sizes, in CPU time. One real parse is replayed in the parser's place.
//   node bench/repeated-texts.js [--texts 5000] [--runs 3]
// It exits with 1 if ten times the texts take more than twelve times as long.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Parser } from "../dist/index.js";
import { indexFiles } from "../dist/store/index.js";

const { values } = parseArgs({
  options: { texts: { type: "string", default: "5000" }, runs: { type: "string", default: "3" } },
});
const TEXT = "Thanks for your help.";
const GROWTH = 10;
const MAX_RATIO = 12;

const parser = await Parser.load({ workers: 1 });
const { sentences } = await parser.parse(TEXT).finally(() => parser.close());
const replay = Object.create(parser, {
  parseInParts: {
    /** @param {AsyncIterable<unknown>} inputs */
    async *value(inputs) {
      for await (const _ of inputs) yield { sentences, opens: true, closes: true, ending: { entities: [] } };
    },
  },
});

/**
 * Each case gives the record at some place of the file, in the first run and in the second.
 * @type {Record<string, (place: number, run: number) => object>}
 */
const CASES = {
  "unchanged, without ids": () => ({ text: TEXT }),
  "unchanged, with ids": (id) => ({ id, text: TEXT }),
  "with new metadata": (id, run) => ({ id, text: TEXT, run }),
  "under new ids": (place, run) => ({ id: `${run}-${place}`, text: TEXT }),
};

/**
 * The median seconds of CPU time, on all threads, of the second run.
 * @param {(place: number, run: number) => object} recordOf
 * @param {number} count
 */
async function timeAgain(recordOf, count) {
  const folder = mkdtempSync(join(tmpdir(), "framespan-bench-"));
  /** @param {number} run @param {string} store */
  const index = async (run, store) => {
    const lines = Array.from({ length: count }, (_, place) => `${JSON.stringify(recordOf(place, run))}\n`);
    writeFileSync(join(folder, "input.jsonl"), lines.join(""));
    const before = process.cpuUsage();
    const summary = await indexFiles(replay, [join(folder, "input.jsonl")], { store, corpus: "c" });
    const { user, system } = process.cpuUsage(before);
    if (summary.added + summary.replaced + summary.unchanged !== count)
      throw new Error(JSON.stringify(summary));
    return (user + system) / 1e6;
  };
  try {
    await index(1, join(folder, "first"));
    const times = [];
    for (let run = 0; run < Number(values.runs); run++) {
      cpSync(join(folder, "first"), join(folder, `again-${run}`), { recursive: true });
      times.push(await index(2, join(folder, `again-${run}`)));
    }
    return times.sort((left, right) => left - right)[times.length >> 1] ?? Number.NaN;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const count = Number(values.texts);
for (const [name, recordOf] of Object.entries(CASES)) {
  const [small, large] = [await timeAgain(recordOf, count), await timeAgain(recordOf, GROWTH * count)];
  console.log(
    `${name}: ${count} texts in ${small.toFixed(2)} s, ${GROWTH * count} in ${large.toFixed(2)} s, ${(large / small).toFixed(1)} times as long`,
  );
  if (!(large / small <= MAX_RATIO)) process.exitCode = 1;
}
