import type { FrameInstance, Predicate } from "../parser/document.js";
import { overlaps } from "../text/span.js";

/** The predicate on an instance's word: the first whose own word is among those of the target. */
export function predicateOf(
  { target }: Pick<FrameInstance, "target">,
  predicates: readonly Predicate[],
): Predicate | undefined {
  return predicates.find((predicate) => target.some((span) => overlaps(span, predicate.target[0]!)));
}
