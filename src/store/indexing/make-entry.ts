import { sep } from "node:path";
import { type CellReader, Column } from "../../fields/column.js";
import { readNumber } from "../../fields/numbers.js";
import { isNamedIn } from "../../fields/options.js";
import { contentId, type PlacedRecord } from "../../input/placed-record.js";
import { checkRecord, type InputRecord, invalidInput } from "../../parser/input.js";
import { contentHashOf, type Entry } from "../write/entry.js";
import { metadataRows } from "../write/metadata-rows.js";
import { wellFormedJson } from "../write/row-file.js";
import type { FoundFile } from "./find-files.js";
import type { IndexOptions } from "./options.js";
import { PIPED } from "./sources.js";

/** Far above any real id. Every row of every table repeats it. */
const MAX_ID_LENGTH = 1000;

/** The metadata in a file's path, or undefined if the path does not match. It throws for a declared date that is none. */
export function pathMetadata({ name, path }: FoundFile, options: IndexOptions): object | undefined {
  if (!options.pathFields) return {};
  // A copy, since a global pattern would go on from its match in the last file.
  const pattern = new RegExp(options.pathFields);
  const groups = (pattern.exec(name) ?? pattern.exec(path.split(sep).join("/")))?.groups;
  function typed(field: string, text: string): ReturnType<CellReader> {
    // As a number, version 1.10 would be version 1.1. A `Column` looks for both, but each path is read alone.
    const isCode = /\.\d+0$/.test(text) && !isNamedIn(options.numberFields, field);
    if (!isNamedIn(options.dateFields, field))
      return isCode || isNamedIn(options.stringFields, field) ? text : (readNumber(text, "point") ?? text);
    const column = new Column(field, options);
    column.add({ text, place: path });
    return column.reader()(text);
  }
  return (
    groups &&
    Object.fromEntries(
      Object.entries(groups).flatMap(([field, text]) => (text ? [[field, typed(field, text)]] : [])),
    )
  );
}

/** Throws a `FramespanError` for a record that is not valid. */
export function entryOf(
  placed: PlacedRecord,
  file: FoundFile & { source: string; place: string; metadata: object },
  options: IndexOptions,
): Entry {
  const { record, line } = placed;
  const { metadata: own, ...input } = checkRecord(record);
  // What the user takes from the path counts for more than the author or date that a document gives itself.
  const metadata = { ...file.metadata, ...own, ...(line === undefined && file.metadata) };
  const given = String((record as InputRecord).id ?? "");
  const idOrigin = given !== "" ? "given" : line === undefined && file.source !== PIPED ? "path" : "content";
  const id = given || (idOrigin === "path" ? file.name.normalize() : contentId(placed));
  if (id.length > MAX_ID_LENGTH) throw invalidInput(`its id has more than ${MAX_ID_LENGTH} characters`);
  const { sentences = "find" } = options;
  return {
    id: (options.idPrefix ?? "") + id,
    idOrigin,
    source: file.source,
    place: file.place,
    contentHash: contentHashOf(input.text, { ...input, sentences }),
    input,
    sentences,
    metadata: wellFormedJson(metadata),
    fields: metadataRows(metadata, options),
    ...(idOrigin === "path" && {
      ownFields: Object.keys(own ?? {}).filter((field) => !Object.hasOwn(file.metadata, field)),
    }),
  };
}
