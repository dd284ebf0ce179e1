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

/** The tables that release 1.0 wrote. */
const FORMAT_1 = {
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

/** What an instance has in format 2 that it lacked in format 1. `predicate` and `roleset` are those of its word. */
const INSTANCE_ADDITIONS = {
  happened: "DOUBLE",
  cue_lemma: "VARCHAR",
  lemma: "VARCHAR",
  word_start: "INTEGER",
  predicate: "INTEGER",
  roleset: "VARCHAR",
} as const;

/** What a predicate's arguments and fillers repeat of it. `instance`, `frame` and `lexical_unit` are those of its word. */
const PREDICATE = {
  document_id: "VARCHAR",
  sentence: "INTEGER",
  predicate: "INTEGER",
  roleset: "VARCHAR",
  lemma: "VARCHAR",
  predicate_confidence: "DOUBLE",
  negated: "BOOLEAN",
  modal: "VARCHAR",
  voice: "VARCHAR",
  happened: "DOUBLE",
  cue_lemma: "VARCHAR",
  word_start: "INTEGER",
  instance: "INTEGER",
  frame: "VARCHAR",
  lexical_unit: "VARCHAR",
} as const;

const ROLE = { argument: "INTEGER", role: "VARCHAR", role_confidence: "DOUBLE" } as const;

const NAME = { name: "VARCHAR", name_key: "VARCHAR" } as const;

const FILLER = {
  ...ROLE,
  filler: "INTEGER",
  ...OFFSETS,
  text: "VARCHAR",
  ...NAME,
  entity: "INTEGER",
  head_lemma: "VARCHAR",
  is_target: "BOOLEAN",
  amount_value: "DOUBLE",
  amount_unit: "VARCHAR",
} as const;

/** An argument's fillers as a Document has them. The tables of fillers have them too, but sorted for counting. */
const FILLERS = `${SPAN.slice(0, -1)}, name VARCHAR, entity INTEGER, amount_value DOUBLE, amount_unit VARCHAR)[]`;

const ENTITY = { document_id: "VARCHAR", entity: "INTEGER", ...NAME, type: "VARCHAR" } as const;

/**
 * The tables of format 2, as docs/store.md describes them. Any change to a released format is a new format.
 * Each also has a `document_number`, which `writeShard` adds.
 */
export const COLUMNS = {
  ...FORMAT_1,
  documents: {
    ...FORMAT_1.documents,
    decoder: "VARCHAR",
    pipeline: "INTEGER",
    given: "VARCHAR",
    word_count: "INTEGER",
  },
  sentences: {
    ...FORMAT_1.sentences,
    frame_kinds: "BIGINT[]",
    terms: "VARCHAR",
    english: "BOOLEAN",
    page: "INTEGER",
  },
  instances: { ...FORMAT_1.instances, ...INSTANCE_ADDITIONS, cue: SPAN },
  arguments: { ...FORMAT_1.arguments, ...INSTANCE_ADDITIONS, fillers: FILLERS },
  fillers: { ...INSTANCE, ...INSTANCE_ADDITIONS, ...FILLER },
  predicates: { ...PREDICATE, target: "VARCHAR", spans: `${SPAN}[]`, cue: SPAN },
  predicate_arguments: {
    ...PREDICATE,
    ...ROLE,
    text: "VARCHAR",
    head_lemma: "VARCHAR",
    head: SPAN,
    spans: `${SPAN}[]`,
    fillers: FILLERS,
  },
  predicate_fillers: { ...PREDICATE, ...FILLER },
  entities: ENTITY,
  mentions: { ...ENTITY, mention: "INTEGER", ...OFFSETS, text: "VARCHAR", confidence: "DOUBLE" },
} as const;

export type Table = keyof typeof COLUMNS;

type Columns = Readonly<Record<string, string>>;

export type FormatVersion = 1 | 2;

/** The format of every new corpus. An older corpus keeps its own until it is parsed again. */
export const FORMAT_VERSION = 2;

const FORMATS: Record<FormatVersion, Partial<Record<Table, Columns>>> = { 1: FORMAT_1, 2: COLUMNS };

export function tablesIn(format: FormatVersion): Table[] {
  return Object.keys(FORMATS[format]) as Table[];
}

/** The tables of every format. */
export const TABLES = tablesIn(FORMAT_VERSION);

/** What a shard is sorted by. Fillers are asked for by their roles, so that order lets a query skip most of them. */
export const KEYS: Record<Table, string> = {
  documents: "document_id",
  metadata: "document_id, field, item",
  sentences: "document_id, sentence",
  tokens: "document_id, sentence, token",
  instances: "document_id, instance",
  arguments: "document_id, instance, argument",
  fillers: "frame, role, document_id, instance, argument, filler",
  predicates: "document_id, predicate",
  predicate_arguments: "document_id, predicate, argument",
  predicate_fillers: "role, roleset, document_id, predicate, argument, filler",
  entities: "document_id, entity",
  mentions: "document_id, entity, mention",
};

/** A span as the tables have it. */
export type StoredSpan = Record<keyof typeof OFFSETS, number> & { text: string };

export function columnsOf(table: Table, format: FormatVersion): Sql {
  return joined(Object.keys(FORMATS[format][table]!).map((name) => raw(`"${name}"`)));
}

/** A corpus and a staging folder both keep a shard this way. */
export function shardFile(folder: string, table: Table, shard: string): string {
  return join(folder, table, `${shard}.parquet`);
}

/** The rows of a table in some shards of a folder, with the `filename` of each. */
export function rowsIn(folder: string, table: Table, shards: readonly { name: string }[]): Sql {
  if (shards.length > 0) return parquetFiles(shards.map(({ name }) => shardFile(folder, table, name)));
  return sql`(SELECT ${nulls(Object.entries({ ...COLUMNS[table], filename: "VARCHAR" }))} WHERE false)`;
}

/** As `rowsIn`, in the current format: a table that the shards' own format lacks is empty, and such a column is null. */
export function currentRowsIn(
  folder: string,
  table: Table,
  { formatVersion, shards }: { formatVersion: FormatVersion; shards: readonly { name: string }[] },
): Sql {
  const stored = FORMATS[formatVersion][table];
  if (!stored || shards.length === 0) return rowsIn(folder, table, []);
  const added = Object.entries(COLUMNS[table]).filter(([name]) => !(name in stored));
  const rows = rowsIn(folder, table, shards);
  return added.length > 0 ? sql`(SELECT *, ${nulls(added)} FROM ${rows})` : rows;
}

function nulls(columns: readonly [name: string, type: string][]): Sql {
  return joined(columns.map(([name, type]) => raw(`NULL::${type} AS "${name}"`)));
}
