import { z } from "zod";
import { FramespanError, messageOf } from "../../errors.js";
import {
  distinctNames,
  type FieldOptions,
  findField,
  joinTexts,
  quoted,
  textFieldsOf,
} from "../../fields/options.js";
import type { Rereadable } from "../../files/read-twice.js";
import type { Input } from "../../parser/input.js";
import { type PlacedRecord, unread } from "../placed-record.js";
import { readJsonLines } from "../read-json-lines.js";
import { Tally } from "../tally.js";
import { type Fields, QuotedValues, surveyDeclared } from "./json-fields.js";
import { readJsonArray } from "./read-json-array.js";

const documentShape = z.object({
  metadata: z.object({}),
  model: z.string(),
  sentences: z.array(z.unknown()),
});

/** Streams the records of JSON Lines or of a JSON array. With declared fields, it passes over the text twice. */
export async function* readJsonRecords(
  format: "json" | "jsonl",
  text: Rereadable,
  source: string,
  options: FieldOptions,
): AsyncGenerator<PlacedRecord> {
  const values = () => (format === "json" ? readJsonArray : readJsonLines)(text(), source);
  async function* objects(): AsyncGenerator<{ fields: Fields; place: string }> {
    for await (const item of values())
      if ("value" in item && isObject(item.value))
        yield { fields: withoutParse(item.value), place: item.place };
  }
  const typeDeclared = await surveyDeclared(objects(), source, options);
  const quotedValues = new QuotedValues(options);
  const noNumbers = new Tally("values");
  const textFields = textFieldsOf(options);

  for await (const item of values()) {
    const { number: line, place } = item;
    if ("error" in item) {
      yield unread(line, item.error);
      continue;
    }
    for (const key of item.dropped) noNumbers.add(() => `${place}: "${key}" is NaN or infinite`);
    // The parser checks the shape of each record.
    let record = item.value;
    try {
      if (isObject(record)) {
        const fields = withoutParse(record);
        // For an empty cell, of text too, pandas has NaN, and in an array null.
        for (const key of [...item.dropped, ...(format === "json" ? Object.keys(fields) : [])])
          if (findField(textFields, key)) fields[key] ??= "";
        typeDeclared(fields);
        record = renamed(fields, textFields, options.idField);
        quotedValues.add(record as Fields, place);
      }
    } catch (error) {
      yield unread(line, new FramespanError("INVALID_INPUT", `${place}: ${messageOf(error)}`));
      continue;
    }
    yield { line, place, record: record as Input };
  }
  noNumbers.report(options.onNote, "They are read as no value.");
  quotedValues.report();
}

/** Whether a text is a JSON array whose first item is a record. One that is damaged there may be. */
export async function isArrayOfRecords(text: Rereadable, options: FieldOptions): Promise<boolean> {
  for await (const chunk of text()) {
    if (chunk.trim() === "") continue;
    if (!chunk.trimStart().startsWith("[")) return false;
    break;
  }
  for await (const item of readJsonArray(text(), "")) {
    if ("error" in item) return true;
    const keys = isObject(item.value) ? [...Object.keys(item.value), ...item.dropped] : [];
    return textFieldsOf(options).some((name) => findField(keys, name) !== undefined);
  }
  return false;
}

/** A Document is read as the record that it was made from, so that its old parse does not become metadata. */
function withoutParse(fields: Fields): Fields {
  if (!documentShape.safeParse(fields).success) return fields;
  const { metadata, model, sentences, entities, ...own } = fields;
  const pageSpans = (sentences as (Fields | null)[]).flatMap((sentence) =>
    sentence?.page ? { start: sentence.start, end: sentence.end, page: sentence.page } : [],
  );
  return { ...(metadata as object), ...(pageSpans.length > 0 && { pageSpans }), ...own };
}

/** Moves the text and the id to the keys that the parser reads. Of several text fields, a record may lack some. */
function renamed(fields: Fields, textFields: readonly string[], idField: string | undefined): Fields {
  const keys = Object.keys(fields);
  const missing = (name: string, flag: string): Error =>
    new Error(
      `The record has no key "${name}", only ${keys.map(quoted).join(", ")}. Name one of those with ${flag}.`,
    );
  const textKeys = textFields.flatMap((name) => findField(keys, name) ?? []);
  const idKey = findField(keys, idField ?? "id");
  if (textKeys.length === 0) throw missing(textFields[0]!, "--text-field");
  if (idKey === undefined && idField !== undefined) throw missing(idField, "--id-field");
  const others = keys.filter((key) => !textKeys.includes(key) && key !== idKey);
  const nameOf = (key: string): string =>
    key === "text" || key === "id"
      ? distinctNames([...others.filter((other) => other !== key), key]).at(-1)!
      : key;
  const texts = textKeys.map((key) => (textFields.length > 1 ? (fields[key] ?? "") : fields[key]));
  return {
    ...(idKey !== undefined && { id: fields[idKey] }),
    text: texts.every((text) => typeof text === "string")
      ? joinTexts(texts)
      : texts.find((text) => typeof text !== "string"),
    ...Object.fromEntries(others.map((key) => [nameOf(key), fields[key]])),
  };
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
