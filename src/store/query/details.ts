// A page of a list is chosen by its keys. These fetch the rest of what its items hold.
import type { OffsetUnit } from "../../text/code-points.js";
import type { Span } from "../../text/span.js";
import { raw, type Sql, sql, tableOf } from "../sql.js";
import type { StoredSpan, Table } from "../tables.js";
import { isOneOfDocuments, type MetadataOptions } from "./documents.js";
import type { Reader } from "./snapshot.js";

export interface DetailOptions {
  /** What offsets count. By default UTF-16 code units. */
  offsets?: OffsetUnit | undefined;
  /** @internal */
  metadata?: MetadataOptions | undefined;
}

/** The columns that number rows from the start of their document. */
export type Numbering = "sentence" | "instance" | "predicate";

/** Where a row is. */
export type Place<Key extends Numbering> = { document_id: string } & Record<Key, number>;

export const SPAN_COLUMNS = "start_utf16, end_utf16, start_codepoint, end_codepoint, text";

export function spanIn(unit: OffsetUnit | undefined, span: StoredSpan): Span {
  const [start, end] =
    unit === "codepoints" ? [span.start_codepoint, span.end_codepoint] : [span.start_utf16, span.end_utf16];
  return { start, end, text: span.text };
}

/** Fetches `columns` of the rows of a table that are at some places, and gives a look-up of those at each place. */
export async function rowsAt<Row, Key extends Numbering>(
  { snapshot, all }: Reader,
  table: Table,
  [key, places]: [key: Key, places: readonly Place<Key>[]],
  columns: string,
  order: string = key,
): Promise<(place: Place<Key>) => Row[]> {
  const keyOf = (place: Place<Key>): string => `${place[key]} ${place.document_id}`;
  const found = new Map<string, Row[]>(places.map((place) => [keyOf(place), []]));
  if (places.length > 0) {
    const keys: Sql = raw(`document_id, ${key}`);
    const near = sql`FROM ${snapshot.table(table)} WHERE ${isOneOfDocuments(places.map((place) => place.document_id))}`;
    const rows = await all<Row & Place<Key>>(sql`SELECT ${keys}, ${raw(columns)}
      FROM (${near}) SEMI JOIN ${tableOf(places, ["document_id", key])} USING (${keys}) ORDER BY ${raw(order)}`);
    for (const row of rows) found.get(keyOf(row))!.push(row);
  }
  return (place) => found.get(keyOf(place)) ?? [];
}
