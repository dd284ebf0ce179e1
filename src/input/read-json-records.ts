import { z } from "zod";
import { FramespanError, messageOf } from "../errors.js";
import { type CellReader, Column } from "../fields/column.js";
import { distinctNames, type FieldOptions, findField, quoted } from "../fields/options.js";
import type { Rereadable } from "../files/read-twice.js";
import type { Input } from "../parser/input.js";
import { type PlacedRecord, unread } from "./placed-record.js";
import { readJsonLines } from "./read-json-lines.js";

type Fields = Record<string, unknown>;

const documentShape = z.object({
  metadata: z.object({}),
  model: z.string(),
  sentences: z.array(z.unknown()),
});

/** Streams the records of JSON Lines. With `dateFields`, a first pass finds the order of day and month. */
export async function* readJsonRecords(
  text: Rereadable,
  source: string,
  options: FieldOptions,
): AsyncGenerator<PlacedRecord> {
  const dates = options.dateFields?.length
    ? await surveyDates(text, source, options)
    : new Map<string, CellReader>();
  for await (const line of readJsonLines(text(), source)) {
    const { number } = line;
    if ("error" in line) {
      yield unread(number, line.error);
      continue;
    }
    try {
      // The parser checks the shape of each record.
      const record = isObject(line.value)
        ? renamed(withDates(withoutParse(line.value), dates), options)
        : line.value;
      yield { line: number, record: record as Input };
    } catch (error) {
      yield unread(
        number,
        new FramespanError("INVALID_INPUT", `Line ${number} of ${source}: ${messageOf(error)}`),
      );
    }
  }
}

async function surveyDates(
  text: Rereadable,
  source: string,
  options: FieldOptions,
): Promise<Map<string, CellReader>> {
  const columns = new Map(options.dateFields!.map((name) => [name, new Column(name, source, options)]));
  const unseen = new Set(columns.keys());
  for await (const line of readJsonLines(text(), source)) {
    if ("error" in line || !isObject(line.value)) continue;
    const fields = withoutParse(line.value);
    for (const [name, column] of columns) {
      const key = findField(Object.keys(fields), name);
      if (key === undefined) continue;
      unseen.delete(name);
      column.add({ text: textOf(fields[key]), line: line.number });
    }
  }
  for (const name of unseen)
    throw new FramespanError(
      "INVALID_INPUT",
      `No record of ${source} has the key "${name}" that --date-field names.`,
    );
  return new Map([...columns].map(([name, column]) => [name, column.reader()]));
}

/** A Document is read as the record that it was made from, so that its old parse does not become metadata. */
function withoutParse(fields: Fields): Fields {
  if (!documentShape.safeParse(fields).success) return fields;
  const { metadata, model, sentences, ...own } = fields;
  return { ...(metadata as object), ...own };
}

function withDates(fields: Fields, dates: ReadonlyMap<string, CellReader>): Fields {
  for (const [name, read] of dates) {
    const key = findField(Object.keys(fields), name);
    if (key !== undefined) fields[key] = read(textOf(fields[key])) ?? null;
  }
  return fields;
}

/** Moves the text and the id to the keys that the parser reads. */
function renamed(fields: Fields, { textField = "text", idField }: FieldOptions): Fields {
  const keys = Object.keys(fields);
  const missing = (name: string, flag: string): Error =>
    new Error(
      `The record has no key "${name}", only ${keys.map(quoted).join(", ")}. Name one of those with ${flag}.`,
    );
  const [textKey, idKey] = [findField(keys, textField), findField(keys, idField ?? "id")];
  if (textKey === undefined) throw missing(textField, "--text-field");
  if (idKey === undefined && idField !== undefined) throw missing(idField, "--id-field");
  const others = keys.filter((key) => key !== textKey && key !== idKey);
  const nameOf = (key: string): string =>
    key === "text" || key === "id"
      ? distinctNames([...others.filter((other) => other !== key), key]).at(-1)!
      : key;
  return {
    ...(idKey !== undefined && { id: fields[idKey] }),
    text: fields[textKey],
    ...Object.fromEntries(others.map((key) => [nameOf(key), fields[key]])),
  };
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value.trim() : JSON.stringify(value);
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
