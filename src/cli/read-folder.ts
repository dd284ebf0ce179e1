import { FramespanError } from "../errors.js";
import { fileSource } from "../files/read-text.js";
import { fromCodePoints } from "../input/from-code-points.js";
import { isJson } from "../input/input-format.js";
import { RowIds } from "../input/placed-record.js";
import { openRecords, type ReadOptions } from "../input/read-records.js";
import { type Input, UnreadRecord } from "../parser/input.js";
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
  for await (const { path, name, isProse } of files) {
    try {
      const own = { ...options, ...(isProse && { textField: undefined }) };
      const { format, records } = await openRecords(fileSource(path), own, { name, rowIds });
      for await (const record of records)
        yield inCodePoints && isJson(format) ? fromCodePoints(record) : record;
    } catch (error) {
      if (!(error instanceof FramespanError)) throw error;
      yield new UnreadRecord(name, error);
    }
  }
  yield* failures;
  passedOver.report(options.onNote);
}
