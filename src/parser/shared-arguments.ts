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

/**
 * Scores the arguments of a window's targets and predicates. Words that are both are read once. The other targets
 * are read apart from the predicates, since 8-bit products would let a caller's targets change those a little.
 */
export async function scoreSharedArguments(
  window: SentenceWindow,
  targets: readonly ArgumentQuery[],
  predicates: readonly ScoredPredicate[],
): Promise<Record<"targets" | "predicates", ScoredSpans[]>> {
  const twins = predicates.map(({ tokens }) =>
    targets.findIndex((target) => target.tokens[0] === tokens[0] && `${target.tokens}` === `${tokens}`),
  );
  const others = [...targets.keys()].filter((index) => !twins.includes(index));
  const score = (queries: ArgumentQuery[]) => inBatches(queries, (batch) => window.scoreArguments(batch));
  const ofPredicates = await score(
    predicates.map(({ tokens, roleset }, index) => ({
      tokens,
      roleset,
      frames: targets[twins[index]!]?.frames ?? [],
    })),
  );
  const ofOthers = await score(others.map((index) => targets[index]!));

  const ofTargets: ScoredSpans[] = [];
  for (const [place, index] of twins.entries()) if (index >= 0) ofTargets[index] = ofPredicates[place]!;
  for (const [place, index] of others.entries()) ofTargets[index] = ofOthers[place]!;
  return { targets: ofTargets, predicates: ofPredicates.map(({ predicate }) => predicate!) };
}
