import { isUtf8 } from "node:buffer";
import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import {
  type DuckDBConnection,
  DuckDBInstance,
  DuckDBTypeId,
  JSDuckDBValueConverter,
} from "@duckdb/node-api";
import { FramespanError, messageOf } from "../../errors.js";
import { isoOf } from "../../fields/dates.js";
import type { FieldOptions } from "../../fields/options.js";
import { checkExpansion } from "../../files/expansion.js";
import type { Source } from "../../files/read-text.js";
import { isOnDisk, readCopy } from "../../files/read-twice.js";
import type { PlacedRecord } from "../placed-record.js";
import { namesOf } from "./header.js";
import { readTable } from "./read-table.js";
import { type Cell, isBlank, type Row, textOf } from "./table.js";

/** DuckDB downloads nothing and writes nothing. */
const SETTINGS = {
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  temp_directory: "",
  threads: "1",
};

/** What a value counts for at least, in bytes, since a run of equal values takes no room in the file. */
const MIN_VALUE_SIZE = 4;

const ROWS = "FROM read_parquet($1, hive_partitioning = false)";

/** Streams the rows of a Parquet file as records. Its index is at its end, so a pipe is first copied. */
export async function* readParquet(
  chunks: AsyncIterable<Uint8Array>,
  source: Source,
  options: FieldOptions,
): AsyncGenerator<PlacedRecord> {
  const { name, path = "" } = source;
  if ((await isOnDisk(source)) && !/\.gz$/i.test(path)) yield* readPath(resolve(path), name, options);
  else yield* readCopy(chunks, ({ fd }) => readPath(`/dev/fd/${fd}`, name, options));
}

async function* readPath(path: string, name: string, options: FieldOptions): AsyncGenerator<PlacedRecord> {
  const { size } = await stat(path);
  // DuckDB takes a path for a pattern.
  const values = [path.replace(/[*?[]/g, "[$&]")];
  const instance = await DuckDBInstance.create(":memory:", SETTINGS);
  const connection = await instance.connect();
  try {
    const sizes = await connection.runAndReadAll(
      `SELECT sum(greatest(total_uncompressed_size, ${MIN_VALUE_SIZE} * num_values))::DOUBLE FROM parquet_metadata($1)`,
      values,
    );
    checkExpansion(name, size, Number(sizes.value(0, 0)));
    const header = await connection.run(`${ROWS} LIMIT 0`, values);
    const names = namesOf(header.columnNames());
    // A dictionary stores a repeated text once, so the file's own sizes do not show it.
    const lengths = header
      .columnTypes()
      .flatMap(({ typeId }, at) =>
        typeId === DuckDBTypeId.VARCHAR ? `coalesce(strlen(#${at + 1}), 0)` : [],
      );
    const texts = await connection.runAndReadAll(
      `SELECT sum(${[0, ...lengths].join(" + ")})::DOUBLE ${ROWS}`,
      values,
    );
    checkExpansion(name, size, Number(texts.value(0, 0)));
    const binary = new Set<number>();
    const rows = () => rowsOf(connection, values, { name, size }, binary);
    yield* readTable({ source: name, names, rows, usualMark: undefined }, options);
    for (const at of binary)
      options.onNote?.(
        `The column "${names[at]}" of ${name} has bytes that are not text. They are left out.`,
      );
  } catch (error) {
    if (error instanceof FramespanError) throw error;
    const cause = messageOf(error).split("\n")[0]!.replaceAll(path, name);
    throw new FramespanError("INVALID_INPUT", `${name} is damaged, or is not a Parquet file (${cause}).`);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

/** @param binary Gets the place of each column that has bytes which are not text. */
async function* rowsOf(
  connection: DuckDBConnection,
  values: string[],
  { name, size }: { name: string; size: number },
  binary: Set<number>,
): AsyncGenerator<Row> {
  const result = await connection.stream(ROWS, values);
  const types = result.columnTypes().map(({ typeId }) => typeId);
  let [line, expanded] = [0, 0];
  try {
    for await (const chunk of result) {
      for (let index = 0; index < chunk.rowCount; index++) {
        const cells = chunk
          .convertRowValues(index, JSDuckDBValueConverter)
          .map((value, at) => cellOf(value, types[at], () => binary.add(at)) ?? "");
        // Lists and objects have not been measured yet.
        for (const cell of cells) expanded += textOf(cell).length;
        checkExpansion(name, size, expanded);
        line++;
        if (!cells.every(isBlank)) yield { line, place: `Row ${line} of ${name}`, cells };
      }
    }
  } finally {
    result.closeSync();
  }
}

function cellOf(value: unknown, type: DuckDBTypeId | undefined, onBinary: () => void): Cell | null {
  if (typeof value === "bigint") {
    if (type === DuckDBTypeId.TIME) return new Date(Number(value / 1000n)).toJSON().slice(11, 19);
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  if (typeof value === "number") {
    // pandas has NaN for a missing number.
    if (Number.isNaN(value)) return null;
    if (!Number.isFinite(value)) return String(value);
    return type === DuckDBTypeId.FLOAT ? shortest(value) : value;
  }
  if (value instanceof Date)
    return type === DuckDBTypeId.TIMESTAMP_TZ ? (value.toJSON()?.replace(".000", "") ?? null) : isoOf(value);
  if (value instanceof Uint8Array) {
    if (isUtf8(value)) return Buffer.from(value).toString();
    onBinary();
    return null;
  }
  if (typeof value !== "object" || value === null) return value as Cell | null;
  const inner = (item: unknown): Cell | null => cellOf(item, undefined, onBinary);
  return Array.isArray(value)
    ? value.map(inner)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item)]));
}

/** The shortest decimal that gives a 32-bit float: 0.1, and not 0.10000000149. */
function shortest(float: number): number {
  const candidates = [6, 7, 8].map((digits) => Number(float.toPrecision(digits)));
  return candidates.find((each) => Math.fround(each) === float) ?? float;
}
