import type { Tree } from "../tree.js";
import type { Symbols } from "./symbols.js";

/**
 * Flattens bags of words and of labels into the lists and counts that
 * `training/framespan_training/yang_mitchell/bags.py` reads.
 */
export function bagsOf(
  name: string,
  words: readonly (readonly number[])[],
  labels: readonly (readonly string[])[],
  symbols: Symbols,
): Record<string, number[]> {
  const allWords: number[] = [];
  const allLabels: number[] = [];
  for (const bag of words) allWords.push(...bag);
  for (const bag of labels) for (const label of bag) allLabels.push(symbols.of(label));
  return {
    [`${name}Words`]: allWords,
    [`${name}WordCounts`]: words.map((bag) => bag.length),
    [`${name}Labels`]: allLabels,
    [`${name}LabelCounts`]: labels.map((bag) => bag.length),
  };
}

/** The labels of a token's dependents, with its own tag and relation. */
export function labelsAround(token: number, { syntax, dependents }: Tree): string[] {
  const { tag, relation } = syntax[token]!;
  return [`is ${tag}`, `as ${relation}`, ...dependents[token]!.map((under) => syntax[under]!.relation)];
}

export function tokensFrom(start: number, end: number): number[] {
  const tokens: number[] = [];
  for (let token = start; token < end; token++) tokens.push(token);
  return tokens;
}
