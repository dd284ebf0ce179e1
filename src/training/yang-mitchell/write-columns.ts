import { appendFile, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";

/** An example, or a graph's inputs: a list of numbers under each name. Only a `Float32Array` may hold fractions. */
export type Row = Record<string, readonly number[] | Float32Array>;

const ROWS_AT_ONCE = 2000;

/**
 * Writes rows for `training/framespan_training/yang_mitchell/columns.py`: for each name, a file of all its
 * lists end to end and a file of their sizes. As JSON, two million spans would take gigabytes to read.
 * Returns how many rows there were.
 */
export async function writeColumns(
  folder: string,
  rows: Iterable<Row> | AsyncIterable<Row>,
): Promise<number> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  const waiting: Row[] = [];
  let count = 0;
  for await (const row of rows) {
    count++;
    if (waiting.push(row) === ROWS_AT_ONCE) await append(folder, waiting.splice(0));
  }
  await append(folder, waiting);
  return count;
}

async function append(folder: string, rows: readonly Row[]): Promise<void> {
  for (const [name, sample] of Object.entries(rows[0] ?? {})) {
    const sizes = Int32Array.from(rows, (row) => row[name]!.length);
    const total = sizes.reduce((sum, size) => sum + size, 0);
    const isFloat = sample instanceof Float32Array;
    const values = isFloat ? new Float32Array(total) : new Int32Array(total);
    let next = 0;
    for (const row of rows) {
      values.set(row[name]!, next);
      next += row[name]!.length;
    }
    await appendFile(join(folder, `${name}.${isFloat ? "float32" : "int32"}`), Buffer.from(values.buffer));
    await appendFile(join(folder, `${name}.sizes`), Buffer.from(sizes.buffer));
  }
}
