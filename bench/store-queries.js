// Times GraphQL questions on a corpus that is replicated to a million sentences. They are those of docs/tutorial.md's
// corpus, which has the fields "year" and "speaker".
//   node bench/store-queries.js --store DIR --corpus NAME [--sentences 1000000] [--runs 5] [--only PATTERN]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { distributionOf } from "../dist/bench/statistics.js";
import { expectManifest, provenanceOf, readManifest, totalOf } from "../dist/store/manifest.js";
import { sql } from "../dist/store/sql.js";
import { readStoredLexicon } from "../dist/store/stored-lexicon.js";
import { rowsIn } from "../dist/store/tables.js";
import { putShards } from "../dist/store/write/changes.js";
import { SHARD_SENTENCES } from "../dist/store/write/compact.js";
import { ensureCorpus } from "../dist/store/write/open-writer.js";
import { withStaging } from "../dist/store/write/staging.js";
import { writeShard } from "../dist/store/write/write-shard.js";
import { startServer } from "./server-client.js";

const { values } = parseArgs({
  options: {
    store: { type: "string", default: "store" },
    corpus: { type: "string", default: "speeches" },
    sentences: { type: "string", default: "1000000" },
    runs: { type: "string", default: "5" },
    only: { type: "string", default: "" },
  },
});
const name = `${values.corpus}-replicated`;

const PAGE = `totalCount nodes { frame { name } target { start end text } arguments { role { name } spans { start end text } }
  sentence { text } document { documentId metadata { field value } } }`;
const FIGURES = "count documentCount perThousandSentences";
const BY_YEAR = 'groupBy: [{field: "year", period: YEAR}]';
const GROUPED = `${FIGURES} groups { group { value } ${FIGURES} }`;
const ATTACK = 'where: {frames: ["Attack", "Killing"]}';
const ACTS = 'where: {frames: ["Intentionally_act"], includeDescendants: true}';

const QUESTIONS = {
  "page, no filter": `instances { ${PAGE} }`,
  "page, two frames": `instances(${ATTACK}) { ${PAGE} }`,
  "page, role and metadata": `instances(where: {frames: ["Attack"], roles: [{roles: ["Assailant"], unsaid: true}],
    metadata: [{field: "year", min: 1950}]}) { ${PAGE} }`,
  "page, with descendants": `instances(${ACTS}) { ${PAGE} }`,
  "instances by speaker and year": `instanceCount(groupBy: [{field: "speaker"}, {field: "year", period: YEAR}]) { ${GROUPED} }`,
  "frames by year": `frameCounts(${BY_YEAR}) { totalCount nodes { frame { name } ${GROUPED} } }`,
  "fillers of two frames by year": `fillerCounts(${ATTACK}, roles: ["Assailant", "Killer"], ${BY_YEAR}) { nodes { filler ${GROUPED} } }`,
  "fillers with descendants": `fillerCounts(${ACTS}, roles: ["Agent"]) { totalCount nodes { filler ${FIGURES} } }`,
  "fillers by alias, all frames": `fillerCounts(roles: ["Agent"], aliases: [{name: "US", fillers: ["we", "United States"]}]) {
    totalCount nodes { filler ${FIGURES} } }`,
  "role pairs": `rolePairCounts(${ATTACK}, roles: ["Assailant", "Killer"], otherRoles: ["Victim"]) { nodes { filler otherFiller ${FIGURES} } }`,
  "frame pairs, two frames": `framePairCounts(${ATTACK}) { totalCount nodes { otherFrame { name } ${FIGURES} } }`,
  "frame pairs, no filter": `framePairCounts { totalCount nodes { frame { name } otherFrame { name } ${FIGURES} } }`,
  "frame pairs, confident ones": `framePairCounts(where: {minConfidence: 0.5}) { totalCount nodes { frame { name } ${FIGURES} } }`,
  "frame pairs, active voice": `framePairCounts(where: {voice: "active"}) { totalCount nodes { frame { name } ${FIGURES} } }`,
  "frame pairs, broad filter": `framePairCounts(where: {negated: false}) { totalCount nodes { frame { name } ${FIGURES} } }`,
  "sample, two frames": `sample(${ATTACK}) { sentence { text } }`,
};

/** Copies the corpus's real parses under new ids, into shards as full as compaction leaves them. It is kept for the next run. */
async function replicate() {
  const [original, corpus] = [join(values.store, values.corpus), join(values.store, name)];
  const manifest = await expectManifest(values.store, values.corpus);
  const { lexicon, shards, formatVersion } = manifest;
  const size = totalOf(shards, "sentences");
  await withStaging(values.store, async (staging) => {
    const writer = { ...staging, corpus };
    await ensureCorpus(writer, provenanceOf(manifest), await readStoredLexicon(original, lexicon));
    for (;;) {
      const made = totalOf((await readManifest(corpus))?.shards ?? [], "sentences");
      const copies = Math.min(
        Math.ceil((Number(values.sentences) - made) / size),
        Math.floor(SHARD_SENTENCES / size) || 1,
      );
      if (copies <= 0) return;
      // Ids sort by their originals, so that every shard holds some of every stretch of them. No question here reads tokens.
      const shard = await writeShard(
        writer,
        (table) => sql`(SELECT rows.* REPLACE (document_id || ${`/${made}/`} || range AS document_id)
          FROM ${rowsIn(original, table, table === "tokens" ? [] : shards)} AS rows, range(${copies}))`,
        formatVersion,
      );
      await putShards(writer, [shard]);
    }
  });
}

await replicate();
const server = await startServer(["--store", values.store, "--workers", "1", "--no-framenet"]);
/** @param {string} question */
const ask = async (question) =>
  (await server.ask(`{ corpus(name: ${JSON.stringify(name)}) { ${question} } }`)).corpus;
console.log(await ask("documentCount sentenceCount instanceCount { count }"));
for (const [title, question] of Object.entries(QUESTIONS)) {
  if (!new RegExp(values.only).test(title)) continue;
  const times = [];
  for (let run = 0; run < Number(values.runs); run++) {
    const start = performance.now();
    await ask(question);
    times.push(performance.now() - start);
  }
  const [first, median] = [times[0] ?? 0, distributionOf(times).median].map((time) =>
    time.toFixed(0).padStart(5),
  );
  console.log(`${title.padEnd(32)} first ${first} ms, median ${median} ms`);
}
await server.stop();
