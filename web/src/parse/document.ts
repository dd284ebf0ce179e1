// The parts of a parse, with the fields that the Parse view asks for.
import type { Offsets } from "framespan/browser";
import type { ParseSubscription } from "../api/queries.generated.js";

export type Sentence = ParseSubscription["parse"]["sentences"][number];

export type Instance = Sentence["frames"][number];

export type Predicate = Sentence["predicates"][number];

export type PredicateArgument = Predicate["arguments"][number];

export type Entity = NonNullable<ParseSubscription["parse"]["entities"]>[number];

export const textAt = (sentence: Sentence, { start, end }: Offsets) =>
  sentence.text.slice(start - sentence.start, end - sentence.start);

export const covers = (span: Offsets, offset: number) => span.start <= offset && offset < span.end;

/** Marks an event that the text does not present as real. One that is only planned or denied is not said to be false. */
export function verdictOf({
  happened,
  negated,
}: Pick<Predicate, "happened" | "negated">): string | undefined {
  if ((happened ?? 1) >= 0.5) return undefined;
  return negated ? "did not happen" : "not known to have happened";
}
