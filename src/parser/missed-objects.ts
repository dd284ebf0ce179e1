import { rounded } from "../models/calibration.js";
import { overlaps } from "../text/span.js";
import type { Predicate, PredicateArgument } from "./document.js";
import type { SentenceTree } from "./sentence-tree.js";

/** On PropBank's dev set, half of the few such objects are arguments with that very span. */
const CONFIDENCE = 0.5;

/**
 * A verb's direct object, as its `ARG1`, where the network gave it no role. That befalls long phrases such as
 * "Birchway Inc of Armonk, N.Y.,", of whose ends the network is less sure than the tree is of their heads.
 */
export function missedObjectOf(
  tree: SentenceTree,
  verb: number,
  { arguments: own, target, voice, confidence }: Predicate,
): PredicateArgument | undefined {
  const object = tree.child(verb, "obj");
  if (object === undefined || object < verb || voice !== "active" || own.some(({ role }) => role === "ARG1"))
    return undefined;
  const taken = [...target, ...own.flatMap(({ spans }) => spans)];
  const isFree = (token: number): boolean => !taken.some((span) => overlaps(span, tree.tokens[token]!));
  if (!isFree(object)) return undefined;
  const subtree = tree.subtrees[object]!;
  let [first, last] = [object, object];
  while (first > subtree.start && isFree(first - 1)) first--;
  while (last + 1 < subtree.end && isFree(last + 1)) last++;
  while (last > object && /^[,.;:]$/.test(tree.tokens[last]!.text)) last--;
  return {
    role: "ARG1",
    confidence: rounded(CONFIDENCE * confidence),
    spans: [tree.spanOf({ start: first, end: last + 1 })],
    head: tree.wordAt(object),
    fillers: [],
  };
}
