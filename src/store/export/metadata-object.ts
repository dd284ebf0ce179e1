import type { MetadataEntry } from "../query/documents.js";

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
