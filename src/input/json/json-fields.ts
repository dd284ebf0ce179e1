// JSON values keep their types. Only a key that the user declares is typed as a table's column is.
import { FramespanError } from "../../errors.js";
import { type CellReader, Column } from "../../fields/column.js";
import { readIsoDate } from "../../fields/dates.js";
import { type FieldOptions, findField, isNamedIn, quoted } from "../../fields/options.js";

export type Fields = Record<string, unknown>;

/** Reads all the records to find the order of day and month, and the decimal mark. Gives what types a record. */
export async function surveyDeclared(
  records: AsyncIterable<{ fields: Fields; place: string }>,
  source: string,
  options: FieldOptions,
): Promise<(fields: Fields) => void> {
  const { dateFields = [], numberFields = [] } = options;
  const columns = new Map([...dateFields, ...numberFields].map((name) => [name, new Column(name, options)]));
  if (columns.size === 0) return () => {};
  const unseen = new Set(columns.keys());
  for await (const { fields, place } of records) {
    for (const [name, column] of columns) {
      const key = findField(Object.keys(fields), name);
      if (key === undefined) continue;
      unseen.delete(name);
      column.add({ text: String(cellOf(fields[key])), place }, typeof fields[key] === "number");
    }
  }
  for (const name of unseen) {
    const flag = dateFields.includes(name) ? "--date-field" : "--number-field";
    throw new FramespanError(
      "INVALID_INPUT",
      `No record of ${source} has the key "${name}" that ${flag} names.`,
    );
  }
  const readers = [...columns].map(([name, column]): [string, CellReader] => [name, column.reader()]);
  return (fields) => {
    for (const [name, read] of readers) {
      const key = findField(Object.keys(fields), name);
      if (key !== undefined) fields[key] = read(cellOf(fields[key])) ?? null;
    }
  };
}

function cellOf(value: unknown): string | number {
  return typeof value === "number" ? value : typeof value === "string" ? value.trim() : JSON.stringify(value);
}

/** Bounds the memory for a file whose records each have keys of their own. */
const MAX_WATCHED_KEYS = 1000;

/** Finds the keys whose strings would be numbers or dates in a table, and so stay text against expectation. */
export class QuotedValues {
  readonly #keys = new Map<string, { column: Column; example?: string }>();

  constructor(private readonly options: FieldOptions) {}

  add({ id: _, text: __, ...metadata }: Fields, place: string): void {
    for (const [key, value] of Object.entries(metadata)) {
      if (typeof value !== "string") continue;
      if (!this.#keys.has(key) && this.#keys.size < MAX_WATCHED_KEYS)
        this.#keys.set(key, { column: new Column(key, {}) });
      const watched = this.#keys.get(key);
      // One value of neither type settles it.
      if (!watched || (watched.example && !watched.column.likelyType)) continue;
      watched.column.add({ text: value.trim(), place });
      if (/\d|\w{5}/.test(value) && !readIsoDate(value)) watched.example ??= `${place}: ${quoted(value)}`;
    }
  }

  report(): void {
    const { dateFields = [], stringFields = [], onNote } = this.options;
    for (const [key, { column, example }] of this.#keys) {
      const type = column.likelyType;
      if (!type || !example || isNamedIn([...dateFields, ...stringFields], key)) continue;
      const cause = type === "number" ? "a number in quotes" : "a date that is not written as 2024-03-05";
      onNote?.(
        `${example} in "${key}" is ${cause}, so the field is kept as text. Give --${type}-field to type it.`,
      );
    }
  }
}
