import { z } from "zod";
import { FramespanError } from "../../errors.js";
import { guarded, unguarded } from "../database.js";
import { allOf, isIn, raw, type Sql, sql } from "../sql.js";
import type { Checked, FieldValue } from "./arguments.js";
import { documentCondition } from "./document-filter.js";
import { expectField, fieldsOf, typedValue } from "./fields.js";
import { cursorOf, type Page, readCursor } from "./page.js";
import type { Reader } from "./snapshot.js";

export interface MetadataEntry {
  field: string;
  value: FieldValue | null;
}

/** A document of a corpus. */
export interface CorpusDocument {
  documentId: string;
  sentenceCount: number;
  metadata: MetadataEntry[];
  /** Only with `withText`. */
  text?: string;
}

/** How much of their documents' metadata a caller needs. A page of a corpus with many fields may have millions of values. */
export interface MetadataOptions {
  /** With false, `metadata` is left empty. */
  isRead?: boolean;
  /** An answer with more values is refused before they are all read. */
  maxValues?: number;
}

/** A condition on `document_id`. It also gives the least and greatest id, which lets DuckDB skip row groups. */
export function isOneOfDocuments(ids: readonly string[]): Sql {
  if (ids.length === 0) return raw("false");
  const sorted = [...new Set(ids)].map((id) => Buffer.from(id)).sort(Buffer.compare);
  return sql`document_id BETWEEN ${String(sorted[0])} AND ${String(sorted.at(-1))} AND ${isIn(raw("document_id"), ids)}`;
}

export async function documentsById(
  { snapshot, all }: Reader,
  ids: readonly string[],
  { isRead = true, maxValues }: MetadataOptions = {},
): Promise<Map<string, CorpusDocument>> {
  const isWanted = isOneOfDocuments(ids);
  const [fields, rows, values] = await Promise.all([
    fieldsOf(snapshot),
    all<Omit<CorpusDocument, "metadata">>(
      sql`SELECT document_id AS "documentId", sentence_count AS "sentenceCount" FROM ${snapshot.table("documents")} WHERE ${isWanted}`,
    ),
    !isRead
      ? []
      : all<{ document_id: string; field: string; value: string }>(
          sql`SELECT document_id, field, value FROM (FROM ${snapshot.table("metadata")} WHERE ${isWanted}
        LIMIT ${maxValues === undefined ? null : maxValues + 1}) ORDER BY lower(field), item`,
        ),
  ]);
  if (maxValues !== undefined && values.length > maxValues) {
    throw new FramespanError(
      "QUERY_TOO_COMPLEX",
      `These documents have more than the ${maxValues.toLocaleString("en")} metadata values that one answer may. Ask for a smaller page.`,
    );
  }
  const documents = new Map<string, CorpusDocument>(
    rows.map((row) => [row.documentId, { ...row, metadata: [] }]),
  );
  for (const { document_id, field, value } of values) {
    const { name, type } = expectField(fields, field);
    documents.get(document_id)!.metadata.push({ field: name, value: typedValue(type, value) });
  }
  return documents;
}

export async function documentPage(
  reader: Reader,
  { metadata, withText, first, after }: Checked<"documents">,
  options?: MetadataOptions,
): Promise<Page<CorpusDocument>> {
  const conditions = allOf([
    await documentCondition(reader.snapshot, { metadata }),
    after !== undefined && sql`document_id > ${readCursor(z.string(), after)}`,
  ]);
  const rows = await reader.all<{ id: string }>(
    sql`SELECT document_id AS id FROM ${reader.snapshot.table("documents")} WHERE ${conditions}
      ORDER BY id LIMIT ${first === undefined ? null : first + 1}`,
  );
  const ids = rows.slice(0, first).map(({ id }) => id);
  const documents = await documentsById(reader, ids, options);
  for (const [id, text] of withText ? await textsById(reader, ids) : []) documents.get(id)!.text = text;
  return {
    edges: ids.map((id) => ({ cursor: cursorOf(id), node: documents.get(id)! })),
    hasNextPage: rows.length > ids.length,
  };
}

export async function textsById(
  { snapshot, all }: Reader,
  ids: readonly string[],
): Promise<Map<string, string>> {
  const rows = await all<{ document_id: string; text: string }>(
    sql`SELECT document_id, ${guarded("text")} FROM ${snapshot.table("documents")} WHERE ${isOneOfDocuments(ids)}`,
  );
  return new Map(rows.map((row) => [row.document_id, unguarded(row.text)]));
}
