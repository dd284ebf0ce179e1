import type { MetadataEntry } from "../query/documents.js";
import type { Field } from "../query/fields.js";
import type { Setting } from "../query/sentences.js";

export function valuesByField(entries: readonly MetadataEntry[]): Map<string, MetadataEntry["value"][]> {
  const values = new Map<string, MetadataEntry["value"][]>();
  for (const { field, value } of entries) {
    if (values.has(field)) values.get(field)!.push(value);
    else values.set(field, [value]);
  }
  return values;
}

/** Metadata as a JSON object. The fields in `lists` are arrays even with one value, so that all rows have one shape. */
export function metadataObject(entries: readonly MetadataEntry[], lists?: ReadonlySet<string>): object {
  return Object.fromEntries(
    Array.from(valuesByField(entries), ([field, all]) => [
      field,
      all.length > 1 || lists?.has(field) ? all : all[0],
    ]),
  );
}

export function listNamesOf(fields: readonly Field[]): Set<string> {
  return new Set(fields.filter(({ isList }) => isList).map(({ name }) => name));
}

/** Makes the JSON of items that stand in a sentence. It begins with their document's id and metadata. */
export function settingJson(fields: readonly Field[]): (item: Setting) => object {
  const lists = listNamesOf(fields);
  return ({ document, sentence: { documentId, ...sentence }, ...rest }) => ({
    ...{ documentId, metadata: metadataObject(document.metadata, lists), sentence },
    ...rest,
  });
}
