// A run that leaves out `--path-fields`, or one of its groups, gives documents again without the fields that those made.
import { resolve } from "node:path";
import { quoted } from "../../fields/options.js";
import { sql } from "../sql.js";
import { rowsIn } from "../tables.js";
import { readCorpus } from "../write/commit.js";
import type { Entry } from "../write/entry.js";
import { type FieldType, metadataRows } from "../write/metadata-rows.js";
import { wellFormedJson } from "../write/row-file.js";
import type { CorpusWriter } from "../write/staging.js";
import type { Spool } from "./spool.js";

/** A field that a file's documents took from its path, and that none of its records has now. */
export interface ErasedField {
  source: string;
  field: string;
  type: FieldType;
  value: unknown;
}

interface Candidate extends ErasedField {
  value: string;
  stored_source: string;
  is_text_file: boolean;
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
  const successions = sql`(SELECT id, plan.source FROM plan JOIN stored USING (id) WHERE NOT is_same AND action <> 'refuse'
      AND (plan.source = stored.source OR plan.content_hash = stored.content_hash) UNION ALL SELECT id, source FROM moves)`;
  if ((await database.all(sql`FROM ${successions} LIMIT 1`)).length === 0) return [];
  const keys = await spool.keys.table({ source: "VARCHAR", fields: "VARCHAR[]" });
  const candidates = await readCorpus(writer, ({ shards }) =>
    database.all<Candidate>(sql`
      SELECT * EXCLUDE (document_id) FROM (
        SELECT new.source, field, min(stored_source) AS stored_source, bool_and(id_origin = 'path') AS is_text_file,
          min(type) AS type, min(value) AS value, min(document_id) AS document_id
        FROM ${successions} AS new JOIN stored USING (id) JOIN ${rowsIn(corpus, "metadata", shards)} ON document_id = id
          ANTI JOIN (SELECT DISTINCT source, lower(unnest(fields)) AS name FROM ${keys}) AS read
            ON read.source = new.source AND read.name = lower(field)
        GROUP BY new.source, field HAVING count(DISTINCT value) = 1)
      JOIN (SELECT document_id, metadata FROM ${rowsIn(corpus, "documents", shards)}) USING (document_id)
      ORDER BY source, instr(metadata, to_json(field) || ':')`),
  );
  return candidates
    .filter((candidate) => isFromPath(candidate, store))
    .map(({ source, field, type, metadata }) => ({ source, field, type, value: JSON.parse(metadata)[field] }))
    .filter(({ value }) => value !== undefined);
}

/** A text file has no other fields. A record's field is taken to be from the path if its whole file has one value, which stands there. */
function isFromPath({ is_text_file, stored_source, type, value }: Candidate, store: string): boolean {
  // Of a date, only the last two digits of the year are sure to be written as they are stored.
  const written = type === "date" ? value.slice(2, 4) : value;
  const path = written.length < MIN_TELLING_LENGTH ? stored_source : resolve(store, stored_source);
  return is_text_file || path.includes(written);
}

export function describeErased(fields: readonly ErasedField[], store: string): string {
  const { source, field } = fields[0]!;
  const files = new Set(fields.map((each) => each.source)).size;
  return `The documents of ${resolve(store, source)} would lose the field ${quoted(field)}, which they have from --path-fields (such files: ${files}).`;
}

/** Gives entries the erased fields of their files again. */
export function restoring(erased: readonly ErasedField[]): (entry: Entry) => Entry {
  const bySource = new Map<string, ErasedField[]>();
  for (const field of erased) bySource.set(field.source, [...(bySource.get(field.source) ?? []), field]);
  return (entry) => {
    const fields = bySource.get(entry.source);
    if (!fields) return entry;
    const values = Object.fromEntries(fields.map(({ field, value }) => [field, value]));
    const named = (wanted: FieldType): string[] =>
      fields.filter(({ type }) => type === wanted).map(({ field }) => field);
    const own = Object.entries(JSON.parse(entry.metadata)).filter(([field]) => !Object.hasOwn(values, field));
    return {
      ...entry,
      metadata: wellFormedJson({ ...values, ...Object.fromEntries(own) }),
      fields: [
        ...metadataRows(values, { dateFields: named("date"), stringFields: named("text") }),
        ...entry.fields,
      ],
    };
  };
}
