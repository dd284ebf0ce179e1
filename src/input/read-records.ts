import { basename } from "node:path";
import { type Source, STANDARD_INPUT } from "../files/read-text.js";
import { type Input, type InputRecord, UnreadRecord } from "../parser/input.js";
import { EmptyRecords } from "./empty-records.js";
import { type InputFormat, isJson, isTable } from "./input-format.js";
import { type Opened, openPlacedRecords, type ReadOptions } from "./open-source.js";
import { type PlacedRecord, placeOf, RowIds } from "./placed-record.js";

export { INPUT_FORMATS, type InputFormat } from "./input-format.js";
export type { ReadOptions } from "./open-source.js";

/** Streams the records of a user's file, with ids. One that cannot be made out comes as an `UnreadRecord`. */
export async function* readRecords(source: Source, options: ReadOptions): AsyncGenerator<Input> {
  yield* (await openRecords(source, options)).records;
}

/**
 * As `readRecords`, for a caller that must know the format first.
 *
 * @param folder For one file among several: its path from their folder, and the ids of the others' rows.
 */
export async function openRecords(
  source: Source,
  options: ReadOptions,
  folder?: { name: string; rowIds: RowIds },
): Promise<Opened<Input>> {
  const { format, records } = await openPlacedRecords(source, options);
  const name = folder?.name ?? (source === STANDARD_INPUT ? "1" : basename(source.name));
  const rowIds = folder?.rowIds ?? new RowIds();
  async function* withIds(): AsyncGenerator<Input> {
    const empty = new EmptyRecords(options);
    let count = 0;
    for await (const placed of records) {
      const { record, line } = placed;
      count++;
      if (!empty.admits(record, placeOf(placed, source.name))) continue;
      const number = isJson(format) || isTable(format) ? count : line;
      const id = number === undefined ? name : folder ? `${name}:${number}` : number;
      // The parser gives a JSON record its number in the stream, which is right unless there are gaps or other files.
      const isNumbered = isJson(format) && !folder && !options.skipEmpty;
      const fields = typeof record === "string" ? { text: record } : record;
      if (record instanceof UnreadRecord) yield new UnreadRecord(String(id), record.error);
      else if (isNumbered || typeof fields?.text !== "string" || "id" in fields) yield record;
      else yield { id: isTable(format) ? rowIds.next(placed) : id, ...(fields as InputRecord) };
    }
    empty.end();
  }
  return { format, records: withIds() };
}

/** As `readRecords`, with each record's place and no id but the file's own. Those with no text are all given. */
export async function* readPlacedRecords(
  source: Source,
  options: ReadOptions,
): AsyncGenerator<PlacedRecord & { format: InputFormat }> {
  const { format, records } = await openPlacedRecords(source, options);
  for await (const placed of records) yield { ...placed, format };
}
