import { FramespanError } from "../errors.js";
import { fileSource } from "../files/read-text.js";
import type { InputRecord } from "../parser/input.js";
import { UnreadRecord } from "../parser/input.js";
import { readPlacedRecords } from "./read-records.js";

/**
 * Reads a table that has the columns `filler` and `alias`. A bad row is an error, since skipping it would
 * change the counts.
 */
export async function readAliases(
  path: string,
  encoding?: string,
): Promise<{ name: string; fillers: string[] }[]> {
  const aliases: { name: string; fillers: string[] }[] = [];
  const options = { plainFormat: "csv", textField: "filler", idField: "alias", encoding } as const;
  try {
    for await (const { record, place } of readPlacedRecords(fileSource(path), options)) {
      if (record instanceof UnreadRecord) throw record.error;
      const { id, text } = record as InputRecord;
      if (!id) throw new FramespanError("INVALID_INPUT", `${place ?? path} has no alias.`);
      aliases.push({ name: String(id), fillers: [text] });
    }
  } catch (error) {
    if (!(error instanceof FramespanError)) throw error;
    // The table reader's message suggests flags that do not apply to this file.
    throw new FramespanError(
      error.code,
      error.message.replace(/Name one of those with .*/, 'Give it the columns "filler" and "alias".'),
    );
  }
  if (aliases.length === 0) throw new FramespanError("INVALID_INPUT", `${path} has no aliases.`);
  return aliases;
}
