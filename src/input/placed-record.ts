import type { FramespanError } from "../errors.js";
import { fieldKey } from "../fields/options.js";
import { type Input, type InputRecord, UnreadRecord } from "../parser/input.js";
import { sha256 } from "../sha256.js";

/** A record with its position in its file. It has no id unless the file gives one. */
export interface PlacedRecord {
  record: Input;
  /** The line or row on which it begins. Absent for a record that is a whole file. */
  line?: number;
  /** Where it is, for a message, if its line does not say it well: "Row 3 of a.xlsx". */
  place?: string;
  /**
   * A table row's cells before typing. `contentId` hashes these, since a cell's type depends on the other
   * rows.
   */
  cells?: Record<string, string>;
}

export function unread(line: number, error: FramespanError): PlacedRecord {
  return { line, record: new UnreadRecord(String(line), error) };
}

export function placeOf({ line, place }: PlacedRecord, source: string): string {
  return place ?? (line ? `Line ${line} of ${source}` : source);
}

/** An id made from a record's content, which depends on neither the other rows nor the order of the columns. */
export function contentId({ record, cells }: PlacedRecord): string {
  const { id: _, ...content }: Partial<InputRecord> =
    cells ?? (typeof record === "string" ? { text: record } : record);
  const fields = Object.entries(content).map(([name, value]) => JSON.stringify([fieldKey(name), value]));
  return sha256(fields.sort().join()).slice(0, 16);
}

/** Gives each row its `contentId`, and later copies of it `hash-2`, `hash-3` and so on, as the store does. */
export class RowIds {
  /** By the first 52 bits of a hash, which take far less memory than its string. */
  readonly #copies = new Map<number, number>();

  next(row: PlacedRecord): string {
    const hash = contentId(row);
    const key = Number.parseInt(hash.slice(0, 13), 16);
    const copy = (this.#copies.get(key) ?? 0) + 1;
    this.#copies.set(key, copy);
    return copy === 1 ? hash : `${hash}-${copy}`;
  }
}
