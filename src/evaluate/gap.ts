import type { GapExample } from "../corpora/mentions/gap.js";
import { errorOf } from "../errors.js";
import type { Parser } from "../host/parser.js";
import { overlaps } from "../text/span.js";
import { type Points, type Rates, ratesOf, sum } from "./tally.js";

/**
 * Scores GAP from raw text. The parser is shown neither the pronoun nor the names. A name is predicted if the
 * shortest mention that has its last word is in the pronoun's entity.
 */
export async function scoreGap(
  parser: Pick<Parser, "parseMany">,
  examples: readonly GapExample[],
): Promise<Rates> {
  const points: Points[] = [];
  for await (const document of parser.parseMany(examples.map(({ text }) => ({ text, targets: [] })))) {
    if ("error" in document) throw errorOf(document.error);
    const { pronoun, names } = examples[Number(document.id) - 1]!;
    const mentions = document.entities
      .flatMap(({ mentions: own }, entity) => own.map((mention) => ({ ...mention, entity })))
      .sort((left, right) => left.text.length - right.text.length);
    const entityAt = (end: number): number | undefined =>
      mentions.find((mention) => overlaps(mention, { start: end - 1, end }))?.entity;
    const own = mentions.find(({ start, end }) => start === pronoun.start && end === pronoun.end)?.entity;
    for (const { end, corefers } of names) {
      const isPredicted = own !== undefined && entityAt(end) === own;
      points.push({
        matched: Number(isPredicted && corefers),
        predicted: Number(isPredicted),
        gold: Number(corefers),
      });
    }
  }
  return ratesOf(sum(points));
}
