import type { ArgumentQuery, ScoredPredicate, ScoredSpans, SentenceWindow } from "../models/system.js";

/** The most targets that are scored or decoded together, which bounds memory. Few real sentences have more. */
const TARGETS_AT_ONCE = 32;

/** Maps a list a batch at a time, one batch after another. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  map: (batch: Item[]) => Result[] | Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += TARGETS_AT_ONCE)
    results.push(...(await map(items.slice(start, start + TARGETS_AT_ONCE))));
  return results;
}

/** Scores the arguments of a window's targets and predicates. Words that are both are read once. */
export async function scoreSharedArguments(
  window: SentenceWindow,
  targets: readonly ArgumentQuery[],
  predicates: readonly ScoredPredicate[],
): Promise<Record<"targets" | "predicates", ScoredSpans[]>> {
  const queries = [...targets];
  const places = predicates.map(({ tokens, roleset }) => {
    const twin = targets.findIndex((target) => isSameWords(target.tokens, tokens));
    const place = twin < 0 ? queries.length : twin;
    queries[place] = { tokens, frames: targets[twin]?.frames ?? [], roleset };
    return place;
  });
  const scored = await inBatches(queries, (batch) => window.scoreArguments(batch));
  return {
    targets: scored.slice(0, targets.length),
    predicates: places.map((place) => scored[place]!.predicate!),
  };
}

function isSameWords(left: readonly number[], right: readonly number[]): boolean {
  return left.length === right.length && left.every((token, place) => token === right[place]);
}
