import { setImmediate } from "node:timers/promises";
import type { Corpus } from "../../store/corpus.js";
import type { Reading } from "../../store/query/snapshot.js";
import type { Context } from "../context.js";
import { perRequest } from "../per-request.js";
import { asking } from "./ask.js";
import type { Of } from "./models.js";

/** Makes a resolver whose calls in one turn of the event loop become one query for each corpus. */
export function batched<Item, Value>(fetch: (reading: Reading, items: Item[]) => Promise<Value[]>) {
  const batchesOf = perRequest(() => new Map<Corpus, { items: Item[]; values: Promise<Value[]> }>());
  return async (item: Of<Item>, _: unknown, context: Context): Promise<Value> => {
    const { corpus } = item;
    const batches = batchesOf(context);
    if (!batches.has(corpus)) {
      const items: Item[] = [];
      const values = setImmediate().then(() => {
        batches.delete(corpus);
        return corpus.read((reading) => fetch(reading, items), asking(context));
      });
      batches.set(corpus, { items, values });
    }
    const { items, values } = batches.get(corpus)!;
    const place = items.push(item) - 1;
    return (await values)[place]!;
  };
}
