import { isDeepStrictEqual } from "node:util";
import { FramespanError } from "../../errors.js";
import { readIsoDate } from "../../fields/dates.js";
import { fieldKey, isNamedIn, quoted } from "../../fields/options.js";
import { fileSource } from "../../files/read-text.js";
import { type ReadOptions, readPlacedRecords } from "../../input/read-records.js";
import { checkRecord, type InputRecord, UnreadRecord } from "../../parser/input.js";
import type { Entry } from "../write/entry.js";
import { type MetadataRow, metadataRows } from "../write/metadata-rows.js";
import { wellFormedJson } from "../write/row-file.js";
import { indexOptions } from "./options.js";

/** The options for reading files that also apply to a table of metadata. */
export type TableOptions = Pick<
  ReadOptions,
  | "encoding"
  | "dateFields"
  | "numberFields"
  | "stringFields"
  | "dateOrder"
  | "decimalMark"
  | "sheet"
  | "delimiter"
  | "onNote"
>;

/** Takes those options out of any others. */
export const tableOptions = indexOptions
  .pick({
    encoding: true,
    dateFields: true,
    numberFields: true,
    stringFields: true,
    dateOrder: true,
    decimalMark: true,
    sheet: true,
    delimiter: true,
    onNote: true,
  } satisfies Record<keyof TableOptions, true>)
  .strip();

interface Row {
  key: string;
  values: Record<string, unknown>;
}

/** How many unmatched keys a note names. */
const MAX_NAMED = 5;

/** A second table, such as each speaker's party, whose columns become fields of the documents that have its keys. */
export class MetadataTable {
  /** By the key as it is written, and by its type and value where it may be a number or a date. */
  readonly #rows = new Map<string, Row>();
  readonly #columns = new Set<string>();
  #seen = MetadataTable.#nothingSeen();

  private constructor(
    private readonly path: string,
    private readonly field: string,
    private readonly options: TableOptions,
  ) {}

  /** A bad row is an error, since skipping it would move documents out of their groups. */
  static async read(path: string, on: string, options: TableOptions): Promise<MetadataTable> {
    const [field = "", column = field] = on.split(/=(.*)/s, 2).map((part) => part.trim());
    const table = new MetadataTable(path, field, options);
    try {
      // The key is read as the record's text, so that it stays as it is written.
      const records = readPlacedRecords(fileSource(path), {
        ...tableOptions.parse(options),
        plainFormat: "csv",
        textField: column,
        idField: column,
      });
      for await (const { record, place = path } of records) {
        if (record instanceof UnreadRecord) throw record.error;
        // In JSON a key may be a number.
        const fields = record as InputRecord;
        const { text, metadata } = checkRecord({ ...fields, text: String(fields.text ?? "") });
        if (text.trim() === "") options.onNote?.(`${place} has no ${quoted(column)}, and is passed over.`);
        else table.#add({ key: text.trim().normalize(), values: metadata });
      }
    } catch (error) {
      if (!(error instanceof FramespanError)) throw error;
      // The reader's message suggests flags that do not apply to this file.
      throw new FramespanError(
        error.code,
        error.message.replace(/Name one of those with .*/, "Name one of those with --on FIELD=COLUMN."),
      );
    }
    if (table.#columns.size === 0)
      throw new FramespanError("INVALID_INPUT", `${path} has no values beside its keys.`);
    return table;
  }

  static #nothingSeen() {
    return {
      rows: new Set<Row>(),
      strays: new Set<string>(),
      clashes: new Set<string>(),
      keyed: 0,
      unkeyed: 0,
    };
  }

  #add(row: Row): void {
    const { key, values } = row;
    const earlier = this.#rows.get(`text ${key}`);
    if (earlier && !isDeepStrictEqual(earlier.values, values))
      throw new FramespanError(
        "INVALID_INPUT",
        `${this.path} has two different rows for ${quoted(key)}. Keep one of them.`,
      );
    if (earlier) return;
    for (const typed of [`text ${key}`, `date ${readIsoDate(key, true)}`, `boolean ${key.toLowerCase()}`])
      this.#rows.set(typed, row);
    // The number 1.1 takes the row of "1.10" only if there is none for "1.1".
    const number = `number ${Number(key)}`;
    if (!this.#rows.has(number) || `${Number(key)}` === key) this.#rows.set(number, row);
    for (const column of Object.keys(values)) this.#columns.add(column);
  }

  /** An entry with the fields of its rows. They replace those of an earlier table and what a file says of itself, but never a record's own. */
  join(entry: Entry): Entry {
    const seen = this.#seen;
    const keys: Pick<MetadataRow, "type" | "value">[] =
      fieldKey(this.field) === "id"
        ? [{ type: "text", value: entry.id }]
        : entry.fields.filter(({ field }) => fieldKey(field) === fieldKey(this.field));
    seen[keys.length > 0 ? "keyed" : "unkeyed"]++;
    const rows = keys.flatMap(({ type, value }) => {
      const row = this.#rows.get(`${type} ${value.trim().normalize()}`);
      if (row) seen.rows.add(row);
      else seen.strays.add(value);
      return row ?? [];
    });
    if (rows.length === 0) return entry;

    const metadata: Record<string, unknown> = JSON.parse(entry.metadata);
    const valuesIn = (column: string) => [...new Set(rows.flatMap((row) => row.values[column] ?? []))];
    const filled = [...this.#columns].filter((column) => valuesIn(column).length > 0);
    const yielding = [
      ...(entry.keptFields ?? []),
      ...(entry.ownFields ?? []).filter((field) => isNamedIn(filled, field)),
    ];
    const own = entry.fields
      .map(({ field }) => field)
      .filter((field) => !isNamedIn(yielding, field.split(".")[0]!));
    const joined: Record<string, unknown> = {};
    const columns = [...this.#columns].filter((column) => !isNamedIn(own, column));
    for (const column of filled) {
      const values = valuesIn(column);
      if (columns.includes(column)) joined[column] = values.length > 1 ? values : values[0];
      else seen.clashes.add(column);
    }
    const stays = (field: string): boolean =>
      !isNamedIn(columns, field) && !isNamedIn(columns, field.split(".")[0]!);
    const earlier = Object.entries(metadata).filter(([key]) => stays(key) || Object.hasOwn(joined, key));
    return {
      ...entry,
      metadata: wellFormedJson({ ...Object.fromEntries(earlier), ...joined }),
      fields: [...entry.fields.filter(({ field }) => stays(field)), ...metadataRows(joined, this.options)],
      keptFields: [...(entry.keptFields ?? []).filter(stays), ...Object.keys(joined)],
      ownFields: entry.ownFields?.filter(stays),
    };
  }

  /** Refuses a field that none of the entries so far has. */
  expectField(): void {
    if (this.#seen.keyed === 0)
      throw new FramespanError(
        "INVALID_OPTION",
        `No document has the field ${quoted(this.field)}, so ${this.path} cannot be joined on it. Nothing was changed.`,
      );
  }

  /** Forgets the entries so far, before a pass over a whole corpus. */
  restart(): void {
    this.#seen = MetadataTable.#nothingSeen();
  }

  /** What matched nothing among the entries so far. */
  notes(): string[] {
    const { rows, strays, clashes, unkeyed } = this.#seen;
    const unused = [...new Set(this.#rows.values())].filter((row) => !rows.has(row)).map(({ key }) => key);
    const listed = (names: string[]): string =>
      `(${names.length}): ${names.slice(0, MAX_NAMED).map(quoted).join(", ")}${names.length > MAX_NAMED ? " and more" : ""}`;
    const field = quoted(this.field);
    return [
      unused.length > 0 && `Keys of ${this.path} that match no document ${listed(unused)}. Case matters.`,
      strays.size > 0 && `Values of ${field} that have no row in ${this.path} ${listed([...strays].sort())}.`,
      unkeyed > 0 && `Documents that have no ${field} get nothing from ${this.path} (${unkeyed}).`,
      clashes.size > 0 &&
        `Documents keep their own values of fields that ${this.path} has too ${listed([...clashes])}.`,
    ].filter((note) => note !== false);
  }
}
