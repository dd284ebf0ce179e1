// A run that leaves out `--path-fields`, or one of its groups, gives documents again without the fields that those made.
import { resolve } from "node:path";
import { fieldKey, isNamedIn, quoted } from "../../fields/options.js";
import { PROPERTIES } from "../../input/documents/readable-document.js";
import { raw, sql } from "../sql.js";
import { currentRowsIn, rowsIn } from "../tables.js";
import { readCorpus } from "../write/commit.js";
import type { Entry } from "../write/entry.js";
import { type FieldType, metadataRows } from "../write/metadata-rows.js";
import { wellFormedJson } from "../write/row-file.js";
import type { CorpusWriter } from "../write/staging.js";
import type { Spool } from "./spool.js";

/** A field that documents took from their file's path, and that the records which replace them lack. */
export interface ErasedField {
  /** The file of those records. The documents may be from another. */
  source: string;
  /** Those records, or null for all of the file's that lack the field. */
  numbers: number[] | null;
  field: string;
  type: FieldType;
  value: unknown;
}

interface Candidate extends ErasedField {
  value: string;
  stored_source: string;
  is_text_file: boolean;
  /** Whether it is among the documents' `keptFields`. */
  is_kept: boolean;
  /** Whether the field is gone from a whole file, which had one value for it. */
  is_uniform: boolean;
  /** Whether each document of the old file has some value for it. */
  is_everywhere: boolean;
  metadata: string;
}

/** A value shorter than this is too likely to stand by chance in the folders above the store. */
const MIN_TELLING_LENGTH = 3;

/** It reads the tables `stored`, `plan` and `moves`. The fields of one file are in the order that its documents have them. */
export async function findErasedFields(
  writer: CorpusWriter,
  spool: Spool,
  store: string,
): Promise<ErasedField[]> {
  const { corpus, database } = writer;
  // Each stored document, with the record that takes its place: by its id, by a move, or as another file takes its id.
  const successions = sql`(SELECT id, number, source FROM plan WHERE is_stored AND NOT is_same AND action <> 'refuse'
      AND (id_origin <> 'path' OR other_source IS NULL)
    UNION ALL SELECT moves.id, number, plan.source FROM moves JOIN plan ON plan.id = successor
    UNION ALL SELECT stored.id, moved.number, source FROM stored JOIN plan AS moved USING (source)
      WHERE stored.id_origin = 'path' AND NOT moved.is_stored AND stored.id IN (SELECT id FROM plan))`;
  if ((await database.all(sql`FROM ${successions} LIMIT 1`)).length === 0) return [];
  const keys = await spool.keys.table({
    number: "DOUBLE",
    source: "VARCHAR",
    fields: "VARCHAR[]",
    own_fields: "VARCHAR[]",
    id_origin: "VARCHAR",
    metadata: "VARCHAR",
  });
  // An unchanged document's own title, author or date would take the place of one that stands in its path,
  // and any document's that of one from a table.
  const names = raw(`['${PROPERTIES.join("', '")}']`);
  const displaced = sql`(SELECT number, field AS name FROM plan JOIN old USING (id, content_hash)
    JOIN (SELECT number, unnest(${names}) AS field, unnest(json_extract_string(metadata, ${names})) AS own
      FROM ${keys} WHERE id_origin = 'path') USING (number, field)
    WHERE source = old_source AND own <> value AND contains(translate(source, '-_', ''), translate(value, '-_', ''))
    UNION SELECT number, lower(field) FROM ${successions} JOIN old USING (id) JOIN ${keys} USING (number)
    WHERE is_kept AND list_contains(own_fields, lower(field)))`;
  const candidates = await readCorpus(writer, (manifest) =>
    database.all<Candidate>(sql`
      WITH read AS NOT MATERIALIZED (SELECT number, source, lower(unnest(fields)) AS name FROM ${keys}),
        old AS NOT MATERIALIZED (SELECT id, id_origin, content_hash, stored.source AS old_source, stored_source, field, item, type, value,
            list_contains(json_extract_string(given, '$.keptFields[*]'), field) IS TRUE AS is_kept
          FROM stored JOIN ${rowsIn(corpus, "metadata", manifest.shards)} ON document_id = id
            JOIN (SELECT document_id, given FROM ${currentRowsIn(corpus, "documents", manifest)}) USING (document_id)
          WHERE is_kept OR list_contains(json_extract_string(given, '$.ownFields[*]'), field) IS NOT TRUE),
        erased AS (SELECT new.source, old_source, field, min(stored_source) AS stored_source, bool_and(id_origin = 'path') AS is_text_file,
            min(type) AS type, min(value) AS value, min(id) AS document_id, bool_or(is_kept) AS is_kept,
            list(new.number) FILTER (new.source <> old_source OR is_kept) AS numbers
          FROM ${successions} AS new JOIN old USING (id) ANTI JOIN (FROM read ANTI JOIN ${displaced} USING (number, name)) AS own
            ON own.number = new.number AND own.name = lower(field)
          GROUP BY new.source, old_source, field, if(is_kept, value, NULL) HAVING min(value) = max(value)),
        spread AS (SELECT old_source, field, min(value) = max(value) AS has_one_value, count(*) FILTER (item = 0) AS holders
          FROM old SEMI JOIN erased USING (old_source, field) GROUP BY old_source, field),
        sizes AS (SELECT source AS old_source, count(*) AS size FROM stored GROUP BY source)
      SELECT source, numbers, field, type, value, stored_source, is_text_file, is_kept, metadata, holders = size AS is_everywhere,
        (source = old_source OR has_one_value) AND NOT EXISTS (FROM read WHERE read.source = erased.old_source
          AND read.source = erased.source AND read.name = lower(erased.field)) AS is_uniform
      FROM erased JOIN spread USING (old_source, field) JOIN sizes USING (old_source)
        JOIN (SELECT document_id, metadata FROM ${rowsIn(corpus, "documents", manifest.shards)}) USING (document_id)
      ORDER BY source, old_source, instr(metadata, to_json(field) || ':')`),
  );
  return candidates
    .filter((candidate) => isFromPath(candidate, store))
    .map(({ source, numbers, field, type, metadata }) => ({
      source,
      numbers,
      field,
      type,
      value: JSON.parse(metadata)[field],
    }))
    .filter(({ value }) => value !== undefined);
}

/**
 * A whole file has no other fields than its `ownFields`, which are no candidates. A record's field is taken to be from the path if its value stands there.
 * Where other records have values of their own, it may be a cell that was cleared, so then a short value proves nothing.
 */
function isFromPath(candidate: Candidate, store: string): boolean {
  const { is_text_file, is_kept, is_uniform, is_everywhere, stored_source, type, value } = candidate;
  if (is_text_file || is_kept) return true;
  // Of a date, only the last two digits of the year are sure to be written as they are stored.
  const written = type === "date" ? value.slice(is_uniform ? 2 : 0, 4) : value;
  if (written.length < MIN_TELLING_LENGTH) return is_uniform && stored_source.includes(written);
  return (is_uniform || is_everywhere) && resolve(store, stored_source).includes(written);
}

export function describeErased(
  fields: readonly ErasedField[],
  store: string,
  verb: "lose" | "would lose",
): string {
  const { source, field } = fields[0]!;
  const files = new Set(fields.map((each) => each.source)).size;
  return `The documents of ${resolve(store, source)} ${verb} the field ${quoted(field)}, which they have from --path-fields or --metadata (such files: ${files}). A run that repeats that flag has the field.`;
}

/** Gives entries their erased fields again. A record's own value stays, but a whole file's yields to its path's. */
export function restoring(erased: readonly ErasedField[]): (entry: Entry, number: number) => Entry {
  // By a file's source or an entry's number.
  const byOwner = new Map<string | number, ErasedField[]>();
  for (const field of erased) {
    for (const owner of field.numbers ?? [field.source])
      byOwner.set(owner, [...(byOwner.get(owner) ?? []), field]);
  }
  return (entry, number) => {
    const fields = [...(byOwner.get(entry.source) ?? []), ...(byOwner.get(number) ?? [])];
    if (fields.length === 0) return entry;
    const own = new Set(entry.idOrigin === "path" ? [] : entry.fields.map(({ field }) => fieldKey(field)));
    // Of two that have one name, the record's is later than the file's, and so counts.
    const byName = new Map(fields.map((each) => [fieldKey(each.field), each]));
    const lacking = [...byName.values()].filter(({ field }) => !own.has(fieldKey(field)));
    const values = Object.fromEntries(lacking.map(({ field, value }) => [field, value]));
    const named = (wanted: FieldType): string[] =>
      lacking.filter(({ type }) => type === wanted).map(({ field }) => field);
    // The path's fields come first, as they do with `--path-fields`, so that an unchanged record has unchanged JSON.
    const stays = (field: string): boolean => !isNamedIn(Object.keys(values), field);
    const metadata = Object.fromEntries(
      Object.entries(JSON.parse(entry.metadata)).filter(([field]) => stays(field)),
    );
    const first = fields.filter(
      ({ field }) => Object.hasOwn(metadata, field) || Object.hasOwn(values, field),
    );
    const kept = lacking.filter(({ numbers }) => numbers !== null).map(({ field }) => field);
    return {
      ...entry,
      ...(kept.length > 0 && { keptFields: [...(entry.keptFields ?? []), ...kept] }),
      ownFields: entry.ownFields?.filter(stays),
      metadata: wellFormedJson({
        ...Object.fromEntries(first.map(({ field }) => [field, null])),
        ...metadata,
        ...values,
      }),
      fields: [
        ...metadataRows(values, { dateFields: named("date"), stringFields: named("text") }),
        ...entry.fields.filter(({ field }) => stays(field)),
      ],
    };
  };
}
