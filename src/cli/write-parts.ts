import { findField } from "../fields/options.js";
import type { Output } from "../output/output.js";
import type { FailedRecord } from "../parser/document.js";
import { addForeign, type ForeignSentences, foreignAmong, foreignNote } from "../parser/foreign-note.js";
import type { Part } from "../parser/parts.js";
import { warn, write } from "./output.js";

/** Pieces are gathered to about this length, since each write is a system call. */
const WRITE_LENGTH = 65_536;

/** Writes results as they come. An input that fails before its first record leaves the output empty. */
export async function writeParts(
  parts: AsyncIterable<Part | FailedRecord>,
  output: Output,
  columns: readonly string[],
): Promise<void> {
  let unseen = columns;
  let foreign: ForeignSentences | undefined;
  let text = output.opening ?? "";
  const flush = async (): Promise<void> => {
    await write(text);
    text = "";
  };
  for await (const part of parts) {
    if ("error" in part) {
      warn(`error: Record ${part.id}: ${part.error.message}`);
      process.exitCode = 1;
    } else {
      foreign = addForeign(foreign, foreignAmong(part.sentences, part.record.id));
      unseen = unseen.filter((name) => findField(Object.keys(part.record.metadata), name) === undefined);
    }
    for (const piece of output.write(part)) {
      text += piece;
      if (text.length >= WRITE_LENGTH) await flush();
    }
    await flush();
  }
  await write(text + (output.closing ?? ""));
  if (foreign) warn(`warning: ${foreignNote(foreign)}`);
  for (const name of unseen)
    warn(`warning: No record has "${name}" in its metadata, so that column is empty.`);
}
