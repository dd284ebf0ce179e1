// Times GraphQL questions on a corpus that is replicated to a million sentences. They are those of docs/tutorial.md's
// corpus, which has the fields "year" and "speaker". With --short, each sentence is a document of its own.
//   node bench/store-queries.js --store DIR --corpus NAME [--sentences 1000000] [--short] [--runs 5] [--only PATTERN] [--model DIR]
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
    short: { type: "boolean", default: false },
    model: { type: "string" },
    runs: { type: "string", default: "5" },
    only: { type: "string", default: "" },
  },
});
const name = `${values.corpus}-replicated${values.short ? "-short" : ""}`;

const PAGE = `totalCount nodes { frame { name } target { start end text } arguments { role { name } spans { start end text } }
  sentence { text } document { documentId metadata { field value } } }`;
const FIGURES = "count documentCount perThousandSentences";
const BY_YEAR = 'groupBy: [{field: "year", period: YEAR}]';
const GROUPED = `${FIGURES} groups { group { value } ${FIGURES} }`;
const RATED = "count perMillionWords interval { low high } largestDocumentShare";
const LIKE = `like: ["{giver: Congress} gave {recipient: farmers} {gift: money}.", "{giver: We} provided {gift: aid}."]`;
const ROWS =
  "totalCount nodes { cells { column names text amount { value unit } } happened cue sentence { text } }";
const ENTRIES = "totalCount nodes { lemma count documentCount others { name count } }";
const ERAS = 'field: "year", period: DECADE, a: ["1940s", "1950s", "1960s", "1970s"]';
const KEY_ITEMS =
  "totalCount nodes { item logRatio interval { low high } q a { count largestDocumentShare } }";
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
  events: `events(${LIKE}, where: {happened: true}) { ${ROWS} }`,
  "events, filtered and sorted": `events(${LIKE}, cells: [{column: "giver"}], orderBy: {column: "gift", by: AMOUNT}) { ${ROWS} }`,
  "events, sums and related": `events(${LIKE}, first: 0) { sums { unit total } related { name count } }`,
  "events by name": `eventCounts(${LIKE}, column: "giver") { totalCount nodes { name ${RATED} } }`,
  "page of predicates": `predicates(where: {happened: false}) { totalCount nodes { lemma arguments { fillers { name } } sentence { text } } }`,
  "page, any role": `instances(where: {anyRole: ["Congress"]}) { ${PAGE} }`,
  "page, words and lemmas": `instances(where: {words: ["tax"], lemmas: ["reduced"]}) { ${PAGE} }`,
  "rates by decade": `instanceCount(groupBy: [{field: "year", period: DECADE}]) { groups { ${RATED} } }`,
  "rates of frames by decade": `frameCounts(groupBy: [{field: "year", period: DECADE}]) { nodes { ${RATED} groups { ${RATED} } } }`,
  "rates of rolesets": `rolesetCounts { totalCount nodes { roleset { id } ${RATED} } }`,
  "fillers by name": `fillerCounts(${ACTS}, roles: ["Agent"], by: NAME) { totalCount nodes { filler ${FIGURES} } }`,
  "role pairs by name": `rolePairCounts(where: {frames: ["Giving", "Supply"], happened: true}, roles: ["Donor", "Supplier"],
    otherRoles: ["Theme"], by: NAME) { nodes { filler otherFiller count } }`,
  names: `names { totalCount nodes { name type ${FIGURES} } }`,
  profile: `profile(name: "government") { does { ${ENTRIES} } undergoes { ${ENTRIES} } is { ${ENTRIES} } }`,
  "profile by decade": `profile(name: "we", groupBy: [{field: "year", period: DECADE}]) { does { nodes { lemma groups { ${RATED} } } } }`,
  search: `search(words: "impose") { totalCount nodes { matches { start end } sentence { text previous { text } } } }`,
  "search, with senses": `search(words: "give") { totalCount frames { name count roles { role fillers { name count } } } rolesets { name count } }`,
  "search, common words": `search(words: "\\"of the\\"") { totalCount nodes { sentence { text } } }`,
  "keyness of frames": `keyness(of: FRAME, ${ERAS}) { ${KEY_ITEMS} }`,
  "keyness of lemmas": `keyness(of: LEMMA, ${ERAS}) { ${KEY_ITEMS} }`,
  "keyness of names, by speaker": `keyness(of: NAME, field: "speaker", a: ["Reagan", "Nixon", "Ford"], unit: "speaker") { ${KEY_ITEMS} }`,
  "keyness of a profile": `keyness(of: DOES, name: "we", ${ERAS}) { ${KEY_ITEMS} }`,
};

/**
 * The rows of a table as they would be if each sentence were a document.
 * @param {(table: import("../dist/store/tables.js").Table) => import("../dist/store/sql.js").Sql} rowsOf
 * @param {import("../dist/store/tables.js").Table} table
 */
function bySentence(rowsOf, table) {
  const id = sql`document_id || '#' || sentence AS document_id`;
  const sentences = sql`(SELECT document_id, sentence, start_utf16 AS sentence_start, text AS sentence_text FROM ${rowsOf("sentences")})`;
  const mentions = sql`${rowsOf("mentions")} AS rows ASOF JOIN ${sentences} AS own
    ON rows.document_id = own.document_id AND start_utf16 >= sentence_start`;
  const placed = sql`(SELECT rows.* REPLACE (rows.document_id || '#' || sentence AS document_id) FROM ${mentions})`;
  switch (table) {
    case "documents":
      return sql`(SELECT rows.* REPLACE (${id}, 1 AS sentence_count, words AS word_count, sentence_text AS text)
        FROM ${rowsOf(table)} AS rows JOIN ${sentences} USING (document_id) JOIN (SELECT document_id, sentence,
          count(*) FILTER (tag NOT IN ('PUNCT', 'SYM'))::INTEGER AS words FROM ${rowsOf("tokens")} GROUP BY ALL) USING (document_id, sentence))`;
    case "metadata":
      return sql`(SELECT rows.* REPLACE (${id}) FROM ${rowsOf(table)} AS rows JOIN ${sentences} USING (document_id))`;
    case "entities":
      return sql`(SELECT DISTINCT document_id, entity, name, name_key, type FROM ${placed})`;
    case "mentions":
      return placed;
    default:
      return sql`(SELECT * REPLACE (${id}, 0 AS sentence) FROM ${rowsOf(table)})`;
  }
}

/** Copies the corpus's real parses under new ids, into shards as full as compaction leaves them. It is kept for the next run. */
async function replicate() {
  const [original, corpus] = [join(values.store, values.corpus), join(values.store, name)];
  const manifest = await expectManifest(values.store, values.corpus);
  const { lexicon, shards, formatVersion } = manifest;
  const size = totalOf(shards, "sentences");
  const rowsOf = (/** @type {import("../dist/store/tables.js").Table} */ table) =>
    rowsIn(original, table, shards);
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
      // Ids sort by their originals, so that every shard holds some of every stretch of them.
      const shard = await writeShard(
        writer,
        (table) => sql`(SELECT rows.* REPLACE (document_id || ${`/${made}/`} || range AS document_id)
          FROM ${values.short ? bySentence(rowsOf, table) : rowsOf(table)} AS rows, range(${copies}))`,
        formatVersion,
      );
      await putShards(writer, [shard]);
    }
  });
}

await replicate();
const model = values.model === undefined ? [] : ["--model", values.model];
const server = await startServer(["--store", values.store, "--workers", "1", "--no-framenet", ...model]);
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
