import type { FramespanError } from "../errors.js";
import { fieldKey } from "../fields/options.js";
import { type Input, type InputRecord, UnreadRecord } from "../parser/input.js";
import { sha256 } from "../sha256.js";

/** A record as its file has it: with no id unless the file gives one. */
export interface PlacedRecord {
  record: Input;
  /** Where it begins. A record that is a whole file has none. */
  line?: number;
  /** A row's cells as they are written, since their types depend on the other rows. */
  cells?: Record<string, string>;
}

export function unread(line: number, error: FramespanError): PlacedRecord {
  return { line, record: new UnreadRecord(String(line), error) };
}

/** An id that depends on neither the other rows nor the order of columns. */
export function contentId({ record, cells }: PlacedRecord): string {
  const { id: _, ...content }: Partial<InputRecord> =
    cells ?? (typeof record === "string" ? { text: record } : record);
  const fields = Object.entries(content).map(([name, value]) => JSON.stringify([fieldKey(name), value]));
  return sha256(fields.sort().join()).slice(0, 16);
}
