import type { Parsing, Shard } from "../manifest.js";
import { raw, sql } from "../sql.js";
import { rowsIn } from "../tables.js";
import { shardsWith, without } from "../write/changes.js";
import { commit } from "../write/commit.js";
import { SHARD_SENTENCES } from "../write/compact.js";
import { type Entry, entryRows } from "../write/entry.js";
import { ShardDraft } from "../write/shard-draft.js";
import type { CorpusWriter } from "../write/staging.js";
import { writeShard } from "../write/write-shard.js";

/** About as many characters as make a full shard. */
const SHARD_CHARACTERS = 100 * SHARD_SENTENCES;

/**
 * Stores entries whose content the corpus has parsed already: those whose metadata changed, whose file moved, or
 * that repeat a text. An entry whose original has gone from the corpus meanwhile is set to be parsed.
 * A file that has moved loses its old id in the commit that gives it the new one.
 */
export async function copyParses(
  writer: CorpusWriter,
  entries: AsyncIterable<Entry>,
  parsing: Parsing,
): Promise<void> {
  let batch = { draft: new ShardDraft(writer), characters: 0, count: 0 };
  for await (const entry of entries) {
    await batch.draft.add(entryRows(entry, parsing));
    batch.characters += entry.input.text.length;
    if (++batch.count < SHARD_SENTENCES && batch.characters < SHARD_CHARACTERS) continue;
    await commitCopies(writer, batch.draft);
    batch = { draft: new ShardDraft(writer), characters: 0, count: 0 };
  }
  if (batch.count > 0) await commitCopies(writer, batch.draft);
}

async function commitCopies(writer: CorpusWriter, draft: ShardDraft): Promise<void> {
  const { database, corpus } = writer;
  const [documents, metadata] = [await draft.rowsOf("documents"), await draft.rowsOf("metadata")];
  const copies = raw("SELECT copy FROM copies");
  await commit(writer, async (manifest) => {
    // One original for each content, since joining every copy to every equal text would take quadratic time.
    const originals = sql`(SELECT content_hash, min(document_id) AS original, arg_min(sentence_count, document_id) AS sentences,
      arg_min(word_count, document_id) AS words FROM ${rowsIn(corpus, "documents", manifest.shards)} GROUP BY content_hash)`;
    await database.all(sql`CREATE OR REPLACE TABLE copies AS
      SELECT document_id AS copy, original, sentences, words FROM ${documents} JOIN ${originals} USING (content_hash)`);
    const holders: Shard[] = [
      ...(await shardsWith(writer, manifest, raw("SELECT original FROM copies"))).keys(),
    ];
    const shard = await writeShard(writer, (table) => {
      if (table === "documents")
        return sql`(SELECT new.* REPLACE (sentences AS sentence_count, words AS word_count) FROM ${documents} AS new JOIN copies ON document_id = copy)`;
      if (table === "metadata") return sql`${metadata} WHERE document_id IN (${copies})`;
      return sql`(SELECT old.* REPLACE (copy AS document_id) FROM ${rowsIn(corpus, table, holders)} AS old JOIN copies ON document_id = original)`;
    });
    const { removed, rewritten } = await without(
      writer,
      manifest,
      sql`${copies} UNION ALL SELECT id FROM moves WHERE successor IN (${copies})`,
    );
    return { removed, rewritten: [...rewritten, shard] };
  });
  await database.all(
    sql`UPDATE plan SET action = 'parse' WHERE id IN (SELECT document_id FROM ${documents}) AND id NOT IN (${copies})`,
  );
  await draft.remove();
}
