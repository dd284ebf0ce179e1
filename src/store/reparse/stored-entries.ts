import { quoted } from "../../fields/options.js";
import { type Database, guarded, unguarded } from "../database.js";
import { isIn, raw, type Sql, sql } from "../sql.js";
import { currentRowsIn, type FormatVersion, type Table } from "../tables.js";
import { contentHashOf, type Entry, type Given, type IdOrigin } from "../write/entry.js";
import { type MetadataRow, metadataRows } from "../write/metadata-rows.js";
import { givenInParse, type HashedText, plainGiven, type StoredParse } from "./recover-given.js";

/** A shard whose `documents` can be read. */
export interface StoredShard {
  folder: string;
  name: string;
  formatVersion: FormatVersion;
  damaged: readonly Table[];
}

interface DocumentRow extends HashedText {
  document_id: string;
  id_origin: IdOrigin;
  source: string;
  sentence_count: number;
  metadata: string;
  given: string | null;
  fields: MetadataRow[] | null;
}

/** The rows of a shard's table in the current format. A damaged table has none. */
export function rowsOf({ folder, name, formatVersion, damaged }: StoredShard, table: Table): Sql {
  return currentRowsIn(folder, table, { formatVersion, shards: damaged.includes(table) ? [] : [{ name }] });
}

/**
 * Makes the entries that some of a shard's documents were indexed from, with no need of their files.
 *
 * @param ids A query of one column.
 * @param onLoss Is told of each document whose given tokens or targets were only in a damaged table.
 */
export async function* storedEntries(
  database: Database,
  shard: StoredShard,
  ids: Sql,
  onLoss: (document: Pick<Entry, "id" | "contentHash">) => void,
): AsyncGenerator<Entry> {
  const has = (table: Table): boolean => !shard.damaged.includes(table);
  const documents = sql`${rowsOf(shard, "documents")} LEFT JOIN (
    SELECT document_id, list({field: field, item: item, type: type, value: value, number: number, date: date::VARCHAR}) AS fields
    FROM ${rowsOf(shard, "metadata")} GROUP BY document_id) USING (document_id)`;
  const entryOf = (row: DocumentRow, given: Given, contentHash = row.content_hash): Entry => ({
    id: row.document_id,
    idOrigin: row.id_origin,
    source: row.source,
    place: `The document ${quoted(row.document_id)}`,
    contentHash,
    input: { text: row.text, tokens: given.tokens, targets: given.targets, pageSpans: given.pageSpans },
    sentences: given.sentences ?? "find",
    metadata: row.metadata,
    fields: has("metadata") ? (row.fields ?? []) : metadataRows(JSON.parse(row.metadata), given),
    keptFields: given.keptFields,
    ownFields: given.ownFields,
    sameText: given.sameText,
  });

  async function* read<Row extends DocumentRow>(rows: Sql): AsyncGenerator<Row> {
    for await (const row of database.stream<Row>(
      sql`SELECT * REPLACE (${guarded("document_id")}, ${guarded("text")}) FROM (${rows})`,
    ))
      yield { ...row, document_id: unguarded(row.document_id), text: unguarded(row.text) };
  }

  const annotated: string[] = [];
  for await (const row of read(sql`FROM ${documents} WHERE document_id IN (${ids})`)) {
    const given: Given | undefined =
      shard.formatVersion > 1 ? JSON.parse(row.given ?? "{}") : plainGiven(row);
    if (given) yield entryOf(row, given);
    else annotated.push(row.document_id);
  }
  if (annotated.length === 0) return;

  const isAnnotated = isIn(raw("document_id"), annotated);
  const rows = read<DocumentRow & Pick<StoredParse, "tokens" | "instances">>(sql`FROM ${documents}
    LEFT JOIN (SELECT document_id, list_sort(list({start: start_utf16, "end": end_utf16})) AS tokens
      FROM ${rowsOf(shard, "tokens")} WHERE ${isAnnotated} GROUP BY document_id) USING (document_id)
    LEFT JOIN (SELECT document_id, list({spans: [{start: span.start_utf16, "end": span.end_utf16} FOR span IN spans],
        frame: frame, confidence: frame_confidence} ORDER BY instance) AS instances
      FROM ${rowsOf(shard, "instances")} WHERE ${isAnnotated} GROUP BY document_id) USING (document_id)
    WHERE ${isAnnotated}`);
  for await (const row of rows) {
    const { given, isExact } = givenInParse(row, {
      sentenceCount: row.sentence_count,
      tokens: has("tokens") ? (row.tokens ?? []) : undefined,
      instances: has("instances") ? (row.instances ?? []) : undefined,
    });
    if (isExact || (has("tokens") && has("instances"))) yield entryOf(row, given);
    else {
      // With another hash than its record has, it is parsed again when its file is next indexed.
      const contentHash = contentHashOf(row.text, given);
      onLoss({ id: row.document_id, contentHash });
      yield entryOf(row, given, contentHash);
    }
  }
}
