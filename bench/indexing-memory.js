// Follows the memory of an indexer over a large corpus. Real parses are replayed in the parser's place, so that all
// that is timed is reading, planning, writing, committing and compacting.
//   node bench/indexing-memory.js [--sentences 300000]
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Parser } from "../dist/index.js";
import { indexFiles } from "../dist/store/indexing/index-files.js";
import { cycle, sentencesIn } from "./server-client.js";

const { values } = parseArgs({ options: { sentences: { type: "string", default: "300000" } } });
const total = Number(values.sentences);

/** Each document is a ticket of this many sentences. */
const DOCUMENT_LENGTH = 8;
const REPORTS = 6;

const parser = await Parser.load({ workers: 1 });
const parses = new Map();
const nextSentence = cycle(sentencesIn());
const nextText = cycle(
  Array.from({ length: 7 }, () => Array.from({ length: DOCUMENT_LENGTH }, nextSentence).join(" ")),
);
const folder = mkdtempSync(join(tmpdir(), "framespan-bench-"));
for (let id = 0; id < total / DOCUMENT_LENGTH; id++) {
  const text = nextText();
  if (!parses.has(text)) parses.set(text, await parser.parse(text));
  appendFileSync(join(folder, "input.jsonl"), `${JSON.stringify({ id, text, year: 1990 + (id % 30) })}\n`);
}
await parser.close();

const replay = Object.create(parser, {
  parseInParts: {
    /** @param {AsyncIterable<{ text: string }>} inputs */
    async *value(inputs) {
      for await (const { text } of inputs) {
        const { sentences, entities } = parses.get(text);
        yield { sentences, opens: true, closes: true, ending: { entities } };
      }
    },
  },
});

let reports = 0;
const start = performance.now();
/** @param {number} sentences */
const report = (sentences) =>
  console.log(
    `${sentences} sentences, ${((performance.now() - start) / 1000).toFixed(0)} s: ${(process.memoryUsage.rss() / 2 ** 20).toFixed(0)} MB now, ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB at most`,
  );
const { sentences } = await indexFiles(replay, [join(folder, "input.jsonl")], {
  store: join(folder, "store"),
  corpus: "tickets",
  // Shards then have about the size that two cores give them.
  shardSeconds: 2,
  onProgress({ characters, totalCharacters, sentences }) {
    if (REPORTS * characters >= reports * totalCharacters && ++reports <= REPORTS) report(sentences);
  },
}).finally(() => rmSync(folder, { recursive: true }));
report(sentences);
