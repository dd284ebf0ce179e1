import { quoted } from "../../fields/options.js";
import type { Corpus } from "../../store/corpus.js";
import type { FilterFlags } from "./filter-flags.js";

/** Names the values and ids of a filter that no document has, since a slip in one gives only a smaller count. */
export async function* unknownValues(
  corpus: Corpus,
  { metadata = [], document: ids }: FilterFlags,
): AsyncGenerator<string> {
  for (const { field, values } of metadata) {
    for (const value of values ?? []) {
      const { edges } = await corpus.documents({ metadata: [{ field, values: [value] }], first: 1 });
      if (edges.length === 0)
        yield `No document has ${quoted(String(value))} for ${quoted(field)}. Case matters, and each value needs its own --metadata.`;
    }
  }
  if (!ids) return;
  const known = await corpus.documentsById(ids);
  for (const id of ids) if (!known.has(id)) yield `No document has the id ${quoted(id)}.`;
}
