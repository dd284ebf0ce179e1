import { allOf, isIn, raw, type Sql, sql } from "../sql.js";
import type { Exposure } from "../statistics/intervals.js";
import { NON_WORD_TAGS } from "../terms.js";
import type { Reader, Snapshot } from "./snapshot.js";

/** How large some documents are. Its `units` are those that have words. */
export interface Size extends Exposure {
  documents: number;
  sentences: number;
}

export const NO_SIZE: Size = { documents: 0, sentences: 0, units: 0, words: 0, squaredWords: 0 };

/** Aggregates `sizedDocuments` into a `Size`. */
export const SIZE_COLUMNS =
  raw(`count(*)::DOUBLE AS documents, coalesce(sum(sentence_count), 0)::DOUBLE AS sentences,
  count(nullif(word_count, 0))::DOUBLE AS units, coalesce(sum(word_count), 0)::DOUBLE AS words,
  coalesce(sum(word_count::DOUBLE * word_count), 0) AS "squaredWords"`);

/**
 * The documents that meet a condition, with their `sentence_count` and `word_count`. Format 1 does not store the second,
 * so there it is counted from the tokens, or left null if `countsWords` is false.
 */
export function sizedDocuments(snapshot: Snapshot, condition: Sql | undefined, countsWords = true): Sql {
  const documents = sql`(SELECT document_key, document_id, sentence_count, word_count FROM ${snapshot.table("documents")} WHERE ${allOf([condition])})`;
  if (snapshot.manifest.formatVersion > 1 || !countsWords) return documents;
  return sql`(SELECT document_key, document_id, sentence_count, words AS word_count FROM ${documents} LEFT JOIN (
    SELECT document_key, count(*) AS words FROM ${wordsOf(snapshot)} GROUP BY document_key) USING (document_key))`;
}

/** The tokens that are words. */
export function wordsOf(snapshot: Snapshot): Sql {
  return sql`(FROM ${snapshot.table("tokens")} WHERE NOT ${isIn(raw("tag"), NON_WORD_TAGS)})`;
}

export function sizeOf(reader: Reader, condition: Sql | undefined, countsWords = true): Promise<Size> {
  const measure = async ({ snapshot, all }: Reader): Promise<Size> =>
    (
      await all<Size>(sql`SELECT ${SIZE_COLUMNS} FROM ${sizedDocuments(snapshot, condition, countsWords)}`)
    )[0]!;
  return condition ? measure(reader) : reader.snapshot.cached(`size ${countsWords}`, measure);
}
