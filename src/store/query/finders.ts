import type { OffsetUnit } from "../../text/code-points.js";
import type { Span } from "../../text/span.js";
import { bareName, typedKeys } from "../name-key.js";
import { allOf, isIn, raw, type Sql, sql } from "../sql.js";
import type { StoredSpan } from "../tables.js";
import type { Checked } from "./arguments.js";
import { IS_PROPER_NAME } from "./counted-rows.js";
import { type Place, SPAN_COLUMNS, spanIn } from "./details.js";
import { isOneOfDocuments } from "./documents.js";
import { tokensAt } from "./sentences.js";
import { wordsOf } from "./sizes.js";
import type { Reader } from "./snapshot.js";
import { WordQuery } from "./word-query.js";

/** One way to search. */
interface Finder {
  /** A row for each sentence that is found, with its `document_key`, `document_id` and `sentence`. */
  sentences: Sql;
  /** The matches of each of some sentences. They may come with those of the rest of its document. */
  spansAt(places: Place<"sentence">[]): Promise<Span[][]>;
}

type Finding = (reader: Reader, typed: string, unit: OffsetUnit | undefined) => Finder;

export const FINDERS: Record<Checked<"search">["by"], Finding> = {
  WORDS(reader, typed, unit) {
    const query = new WordQuery(typed);
    return {
      sentences: sql`(FROM ${reader.snapshot.table("sentences")} WHERE ${query.condition})`,
      spansAt: async (places) => (await tokensAt(reader, places, unit)).map((own) => query.matchesIn(own)),
    };
  },

  LEMMA(reader, typed, unit) {
    return {
      sentences: sql`(SELECT DISTINCT document_key, document_id, sentence FROM ${wordsOf(reader.snapshot)} WHERE lower(lemma) = lower(${typed}))`,
      spansAt: async (places) =>
        (await tokensAt(reader, places, unit)).map((tokens) =>
          tokens
            .filter(({ lemma }) => lemma.toLowerCase() === typed.toLowerCase())
            .map(({ start, end, text }) => ({ start, end, text })),
        ),
    };
  },

  NAME({ snapshot, all }, typed, unit) {
    const name = bareName(typed);
    const isWanted = allOf([
      isIn(raw("name_key"), typedKeys(typed)),
      name !== name.toLowerCase() && IS_PROPER_NAME,
    ]);
    const mentions = sql`(FROM ${snapshot.table("mentions")} WHERE ${isWanted})`;
    return {
      // A mention is in the last sentence that starts at or before it.
      sentences: sql`(SELECT DISTINCT own.document_key, own.document_id, own.sentence FROM ${mentions} AS mention
        ASOF JOIN ${snapshot.table("sentences")} AS own
        ON mention.document_key = own.document_key AND mention.start_utf16 >= own.start_utf16)`,
      async spansAt(places) {
        const ids = places.map((place) => place.document_id);
        const rows = await all<StoredSpan & { document_id: string }>(
          sql`SELECT document_id, ${raw(SPAN_COLUMNS)} FROM ${mentions} WHERE ${isOneOfDocuments(ids)} ORDER BY start_utf16`,
        );
        const spans = new Map(ids.map((id): [string, Span[]] => [id, []]));
        for (const row of rows) spans.get(row.document_id)!.push(spanIn(unit, row));
        return ids.map((id) => spans.get(id)!);
      },
    };
  },
};
