import { join } from "node:path";
import { joined, parquetFiles, raw, type Sql, sql } from "./sql.js";

const OFFSETS = {
  start_utf16: "INTEGER",
  end_utf16: "INTEGER",
  start_codepoint: "INTEGER",
  end_codepoint: "INTEGER",
} as const;

const SPAN = `STRUCT(${Object.keys(OFFSETS).map((name) => `${name} INTEGER`)}, text VARCHAR)`;

/** What an argument repeats of its instance, so that filtering arguments needs no join. */
const INSTANCE = {
  document_id: "VARCHAR",
  sentence: "INTEGER",
  instance: "INTEGER",
  frame: "VARCHAR",
  lexical_unit: "VARCHAR",
  frame_confidence: "DOUBLE",
  negated: "BOOLEAN",
  modal: "VARCHAR",
  voice: "VARCHAR",
} as const;

/** The tables of format 1, as docs/store.md describes them. Any change here is a new format. */
export const COLUMNS = {
  documents: {
    document_id: "VARCHAR",
    id_origin: "VARCHAR",
    source: "VARCHAR",
    content_hash: "VARCHAR",
    model: "VARCHAR",
    sentence_count: "INTEGER",
    metadata: "VARCHAR",
    text: "VARCHAR",
  },
  metadata: {
    document_id: "VARCHAR",
    field: "VARCHAR",
    item: "INTEGER",
    type: "VARCHAR",
    value: "VARCHAR",
    number: "DOUBLE",
    date: "DATE",
  },
  sentences: {
    document_id: "VARCHAR",
    sentence: "INTEGER",
    ...OFFSETS,
    text: "VARCHAR",
    frame_numbers: "SMALLINT[]",
    frame_confidences: "DOUBLE[]",
  },
  tokens: {
    document_id: "VARCHAR",
    sentence: "INTEGER",
    token: "INTEGER",
    ...OFFSETS,
    text: "VARCHAR",
    lemma: "VARCHAR",
    tag: "VARCHAR",
    head: "INTEGER",
    relation: "VARCHAR",
  },
  instances: { ...INSTANCE, target: "VARCHAR", spans: `${SPAN}[]` },
  arguments: {
    ...INSTANCE,
    argument: "INTEGER",
    role: "VARCHAR",
    core_type: "VARCHAR",
    role_confidence: "DOUBLE",
    text: "VARCHAR",
    head_lemma: "VARCHAR",
    head: SPAN,
    spans: `${SPAN}[]`,
  },
} as const;

export type Table = keyof typeof COLUMNS;

export const TABLES = Object.keys(COLUMNS) as Table[];

/** The columns that name a row, which a shard is sorted by. */
export const KEYS: Record<Table, string> = {
  documents: "document_id",
  metadata: "document_id, field, item",
  sentences: "document_id, sentence",
  tokens: "document_id, sentence, token",
  instances: "document_id, instance",
  arguments: "document_id, instance, argument",
};

/** A span as the tables have it. */
export type StoredSpan = Record<keyof typeof OFFSETS, number> & { text: string };

export function columnsOf(table: Table): Sql {
  return raw(
    Object.keys(COLUMNS[table])
      .map((name) => `"${name}"`)
      .join(),
  );
}

/** A corpus and a staging folder both keep a shard this way. */
export function shardFile(folder: string, table: Table, shard: string): string {
  return join(folder, table, `${shard}.parquet`);
}

/** The rows of a table in some shards of a folder, with the `filename` of each. */
export function rowsIn(folder: string, table: Table, shards: readonly { name: string }[]): Sql {
  if (shards.length > 0) return parquetFiles(shards.map(({ name }) => shardFile(folder, table, name)));
  const columns = Object.entries({ ...COLUMNS[table], filename: "VARCHAR" });
  return sql`(SELECT ${joined(columns.map(([name, type]) => raw(`NULL::${type} AS "${name}"`)))} WHERE false)`;
}
