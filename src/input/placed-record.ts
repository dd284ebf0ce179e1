import type { FramespanError } from "../errors.js";
import { fieldKey } from "../fields/options.js";
import { type Input, type InputRecord, UnreadRecord } from "../parser/input.js";
import { sha256 } from "../sha256.js";

/** A record with its position in its file. It has no id unless the file gives one. */
export interface PlacedRecord {
  record: Input;
  /** The line on which it begins. Absent for a record that is a whole file. */
  line?: number;
  /**
   * A table row's cells before typing. `contentId` hashes these, since a cell's type depends on the other
   * rows.
   */
  cells?: Record<string, string>;
}

export function unread(line: number, error: FramespanError): PlacedRecord {
  return { line, record: new UnreadRecord(String(line), error) };
}

/** An id made from a record's content, which depends on neither the other rows nor the order of the columns. */
export function contentId({ record, cells }: PlacedRecord): string {
  const { id: _, ...content }: Partial<InputRecord> =
    cells ?? (typeof record === "string" ? { text: record } : record);
  const fields = Object.entries(content).map(([name, value]) => JSON.stringify([fieldKey(name), value]));
  return sha256(fields.sort().join()).slice(0, 16);
}
