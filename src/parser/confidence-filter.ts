import type { Sentence } from "./document.js";

/** Leaves out the instances, predicates and arguments below `minConfidence`. The instance of a given target always stays. */
export function filterByConfidence(
  sentence: Sentence,
  minConfidence: number,
  hasGivenTargets: boolean,
): Sentence {
  if (minConfidence === 0) return sentence;
  const isConfident = ({ confidence }: { confidence: number }): boolean => confidence >= minConfidence;
  const instances = hasGivenTargets ? sentence.frames : sentence.frames.filter(isConfident);
  return {
    ...sentence,
    frames: instances.map((instance) => ({ ...instance, arguments: instance.arguments.filter(isConfident) })),
    predicates: sentence.predicates
      .filter(isConfident)
      .map((predicate) => ({ ...predicate, arguments: predicate.arguments.filter(isConfident) })),
  };
}
