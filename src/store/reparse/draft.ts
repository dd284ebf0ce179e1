// Stored texts are parsed again into a draft: a corpus of its own inside `_reparse`, which no query sees. It is
// committed to like any other, so the work goes on from there after a crash. All that it holds can be made again.
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError } from "../../errors.js";
import { quoted } from "../../fields/options.js";
import { sha256 } from "../../sha256.js";
import { hasCode, isAbsent, randomName } from "../files.js";
import { checkCorpus } from "../health/check.js";
import type { IndexOptions } from "../indexing/options.js";
import { REPARSE_FOLDER } from "../layout.js";
import { describeParsing, isCorpus, type Provenance, provenanceOf, type Shard } from "../manifest.js";
import { isIn, raw, sql, tableOf } from "../sql.js";
import { FORMAT_VERSION, rowsIn } from "../tables.js";
import { without } from "../write/changes.js";
import { commit } from "../write/commit.js";
import { type Engine, provenanceBy } from "../write/engine.js";
import type { Entry } from "../write/entry.js";
import { ensureCorpus } from "../write/open-writer.js";
import { parseInto } from "../write/parse-into.js";
import { RowFile } from "../write/row-file.js";
import type { CorpusWriter, Staging } from "../write/staging.js";
import { stageShard } from "../write/write-shard.js";
import { rowsOf, type StoredShard, storedEntries } from "./stored-entries.js";

/** Changes whenever a document is replaced. */
const FINGERPRINT = raw("md5_number(concat_ws(chr(0), metadata, source, id_origin, text, document_id))");

export function draftFolder(corpus: string, provenance: Provenance): string {
  return join(corpus, REPARSE_FOLDER, sha256(JSON.stringify(provenanceOf(provenance))).slice(0, 16));
}

/** Removes a draft in one step, if it is there. */
export async function discardDraft({ folder }: Staging, draft: string): Promise<void> {
  const discarded = join(folder, randomName());
  await rename(draft, discarded).catch((error: unknown) => {
    if (!isAbsent(error)) throw error;
  });
  await rm(discarded, { recursive: true, force: true });
}

/** Lists the documents of some shards, oldest first, in the table `holders`: each once, with the newest shard that has it. */
export async function listHolders({ database }: Staging, shards: readonly StoredShard[]): Promise<void> {
  await database.all(
    raw(
      "CREATE OR REPLACE TABLE holders (document_id VARCHAR, shard VARCHAR, content_hash VARCHAR, fingerprint UHUGEINT)",
    ),
  );
  for (const shard of shards.toReversed()) {
    await database.all(sql`INSERT INTO holders SELECT document_id, ${shard.name}, content_hash, ${FINGERPRINT}
      FROM ${rowsOf(shard, "documents")} ANTI JOIN holders USING (document_id)`);
  }
}

/** Parses the documents that `holders` places in some shards. Gives them as staged shards, and the sentences that this call parsed. */
export async function parseStored(
  writer: CorpusWriter,
  engine: Engine,
  stored: readonly StoredShard[],
  options: IndexOptions,
): Promise<{ shards: Shard[]; sentences: number }> {
  const draft = await openDraft(writer, engine);
  const names = stored.map(({ name }) => name);
  await writer.database.all(
    sql`CREATE OR REPLACE TABLE wanted AS FROM holders WHERE ${isIn(raw("shard"), names)}`,
  );
  const result = { shards: [] as Shard[], sentences: 0 };
  for (let isWhole = false; ; ) {
    await commit(draft, async (manifest) => {
      const drafted = sql`(SELECT document_id, content_hash, ${FINGERPRINT} AS fingerprint FROM ${rowsIn(draft.corpus, "documents", manifest.shards)})`;
      await writer.database.all(sql`CREATE OR REPLACE TABLE drafted AS FROM ${drafted}`);
      const stale = await without(
        draft,
        manifest,
        raw("SELECT document_id FROM drafted ANTI JOIN wanted USING (fingerprint, content_hash)"),
      );
      const waiting = await writer.database.all(
        raw("FROM wanted ANTI JOIN drafted USING (fingerprint, content_hash) LIMIT 1"),
      );
      isWhole = stale.removed.length === 0 && waiting.length === 0;
      if (stale.removed.length > 0) return stale;
      const staged = isWhole ? manifest.shards : [];
      result.shards = await Promise.all(
        staged.map((shard) => stageShard(writer, draft.corpus, shard, FORMAT_VERSION)),
      );
      return undefined;
    });
    if (isWhole) return result;
    result.sentences += await parseWaiting(draft, engine, stored, options);
  }
}

async function openDraft(writer: CorpusWriter, engine: Engine): Promise<CorpusWriter> {
  const provenance = provenanceBy(engine);
  const draft = { ...writer, corpus: draftFolder(writer.corpus, provenance), provenance };
  try {
    if (await isCorpus(draft.corpus)) await checkCorpus(draft.corpus, "checksums");
  } catch (error) {
    if (!hasCode(error, "STORE_DAMAGED")) throw error;
    await discardDraft(writer, draft.corpus);
  }
  await ensureCorpus(draft, provenance, engine.lexicon);
  return draft;
}

/** Parses the documents that are `wanted` and not yet `drafted`. It throws if any cannot be, after the rest are done. */
async function parseWaiting(
  draft: CorpusWriter,
  engine: Engine,
  stored: readonly StoredShard[],
  options: IndexOptions,
): Promise<number> {
  const fileOf = (): RowFile => new RowFile(join(draft.folder, `${randomName()}.jsonl`));
  const files = { find: fileOf(), given: fileOf() };
  const parts = fileOf();
  const failures: string[] = [];
  const stripped: { id: string; contentHash: string }[] = [];
  let characters = 0;
  for (const shard of stored) {
    const ids = sql`SELECT document_id FROM wanted ANTI JOIN drafted USING (fingerprint, content_hash) WHERE shard = ${shard.name}`;
    for await (const entry of storedEntries(draft.database, shard, ids, (lost) => stripped.push(lost))) {
      characters += entry.input.text.length;
      if (entry.sameText) await parts.add([{ ...entry.sameText, entry: JSON.stringify(entry) }]);
      else await files[entry.sentences].add([entry]);
    }
  }
  // The parts of one text are stored by id, perhaps in several shards, and must be read in their own order.
  const partRows = await parts.table({ key: "VARCHAR", place: "DOUBLE", entry: "VARCHAR" });
  for await (const row of draft.database.stream<{ entry: string }>(
    sql`SELECT entry FROM ${partRows} ORDER BY key, place`,
  )) {
    const entry: Entry = JSON.parse(row.entry);
    await files[entry.sentences].add([entry]);
  }
  if (stripped.length > 0) {
    await draft.database.all(sql`UPDATE wanted SET content_hash = "contentHash"
      FROM ${tableOf(stripped, ["id", "contentHash"])} WHERE document_id = id`);
    options.onNote?.(
      `The document ${quoted(stripped[0]!.id)} came with tokens or targets that were only in a damaged file (such documents: ${stripped.length}). Index its file again to restore them.`,
    );
  }
  const sentences = await parseInto(
    draft,
    engine,
    {
      characters,
      entries: (mode) => files[mode].rows<Entry>(),
      onFailure: ({ place, error }) => void failures.push(`${place}: ${error.message}`),
    },
    options,
  );
  await Promise.all([files.find.remove(), files.given.remove(), parts.remove()]);
  if (failures.length === 0) return sentences;
  throw new FramespanError(
    "INVALID_INPUT",
    `${describeParsing(engine.parsing)} cannot parse every stored document, so the corpus "${options.corpus}" stays as it was. ${failures[0]} (such documents: ${failures.length}). Delete those, or give another --model.`,
  );
}
