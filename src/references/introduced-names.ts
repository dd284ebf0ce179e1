// Phrases whose head is a common noun, but which name the thing all the same. Offsets count tokens.
import type { SentenceTree } from "../parser/sentence-tree.js";
import { isCompanyRun, type NameRun } from "./name-runs.js";
import { nameOf } from "./names.js";

/** By token, the name that it is in. */
type Runs = readonly (NameRun | undefined)[];

const PARTS = /^(unit|subsidiary|division|affiliate|business|operations?)$/i;

/**
 * A word of the name that a description only introduces: "its French unit, Birchway SA", "a group named Cobalt",
 * "chairman and president Helen Varga".
 *
 * @param end The token at which the phrase ends.
 */
export function nameIntroducedBy(
  tree: SentenceTree,
  runs: Runs,
  noun: number,
  end: number,
): number | undefined {
  const { tokens } = tree;
  // Newswires have "its U.S. Subsidiary".
  if (tokens[noun]!.tag !== "NOUN" || (runs[noun] && !PARTS.test(tokens[noun]!.text))) return undefined;
  const isOther = (word: number): boolean =>
    word < end && runs[word] !== undefined && runs[word] !== runs[noun];
  const apposed = tree
    .children(noun, "appos")
    .find((word) => isOther(word) && isCompanyRun(tree, runs[word]!));
  if (apposed !== undefined) return apposed;
  if (/^(named|called)$/.test(tokens[noun + 1]?.text ?? "") && isOther(noun + 2))
    return runs[noun + 2]!.end - 1;
  // A name that follows the second of two nouns, with no "and" or comma, is what both are.
  const second = tree.child(noun, "conj");
  if (second === undefined || runs[second] || tokens[second]!.tag !== "NOUN") return undefined;
  const next = tokens[second + 1]?.text === "<" ? second + 2 : second + 1;
  const isShared = !tree.dependents[second]!.some((word) =>
    /^(det|nmod:poss|nummod)$/.test(tokens[word]!.relation),
  );
  return isShared && isOther(next) ? next : undefined;
}

/**
 * The name of a part of a company. "Its Birchway Co operations" are Birchway Co, but the first word of
 * "its Dallas division" may be a place, so that name keeps its noun.
 */
export function partNameOf(tree: SentenceTree, runs: Runs, noun: number): string | undefined {
  if (!PARTS.test(tree.tokens[noun]!.text) || tree.child(noun, "nmod:poss") === undefined) return undefined;
  const owner = tree.child(noun, "nmod:poss")!;
  const run = runs
    .slice(owner + 1, noun)
    .find((each) => each && each.start > owner && tree.tokens[each.end - 1]!.tag === "PROPN");
  if (!run) return undefined;
  return isCompanyRun(tree, run)
    ? nameOf(tree, run, { end: run.end, isPerson: false }).text
    : tree.spanOf({ start: run.start, end: noun + 1 }).text.replace(/\s+/g, " ");
}
