import { FramespanError } from "../errors.js";
import { fileSource } from "../files/read-text.js";
import { fromCodePoints } from "../input/from-code-points.js";
import { givesSentences, isJson } from "../input/input-format.js";
import { RowIds } from "../input/placed-record.js";
import { openRecords, type ReadOptions } from "../input/read-records.js";
import { SAME_TEXT_KEY } from "../parser/document-stage.js";
import { type Input, type InputRecord, ONE_SENTENCE, UnreadRecord } from "../parser/input.js";
import { findFiles, PassedOver } from "../store/indexing/find-files.js";

/** Streams the records of the files that `index` would find in a folder. A file that cannot be read is one failed record. */
export async function* readFolder(
  folder: string,
  options: ReadOptions,
  inCodePoints: boolean,
): AsyncGenerator<Input> {
  const passedOver = new PassedOver();
  const failures: UnreadRecord[] = [];
  const files = findFiles([folder], {
    reading: options,
    onSkip: async (path) => passedOver.add(path),
    onError: (path, error) => failures.push(new UnreadRecord(path, error)),
  });
  const rowIds = new RowIds();
  let lastText: unknown;
  for await (const { path, name, isProse } of files) {
    const earlierText = lastText;
    try {
      const own = { ...options, ...(isProse && { textField: undefined }) };
      const { format, records } = await openRecords(fileSource(path), own, { name, rowIds });
      for await (const read of records) {
        // Two files may each call their text "1", and are not one text for that.
        const isNamesake = earlierText != null && textOf(read) === earlierText;
        const record = isNamesake
          ? { ...(read as InputRecord), [SAME_TEXT_KEY]: `${earlierText} of ${name}` }
          : read;
        lastText = textOf(record);
        if (givesSentences(format)) Object.assign(record, { [ONE_SENTENCE]: true });
        yield inCodePoints && isJson(format) ? fromCodePoints(record) : record;
      }
    } catch (error) {
      if (!(error instanceof FramespanError)) throw error;
      yield new UnreadRecord(name, error);
    }
  }
  yield* failures;
  passedOver.report(options.onNote);
}

function textOf(record: Input): unknown {
  return (record as InputRecord | null)?.[SAME_TEXT_KEY];
}
