import { Tree } from "../models/tree.js";
import { isAddress } from "../text/addresses.js";
import type { Aside } from "../text/asides.js";
import type { Offsets } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";
import type { AnalysedArgument, Analysis, SentenceJob } from "./analysis.js";

const RELATIONS: Record<Aside["tag"], string> = { PUNCT: "punct", SYM: "discourse", X: "dep" };

/**
 * Has a sentence analysed without its asides, and gives the analysis in the token numbers of the whole sentence.
 * An address is read, since it may fill a role, but is never found as a target or a predicate.
 */
export async function analyseAroundAsides(
  job: SentenceJob,
  analyse: (job: SentenceJob) => Promise<Analysis>,
): Promise<Analysis> {
  const analysis = job.asides?.length ? await withAsides(job, job.asides, analyse) : await analyse(job);
  const hasNoAddress = ({ tokens }: { tokens: number[] }): boolean =>
    !tokens.some((token) => isAddress(job.tokens[token]!));
  return {
    ...analysis,
    instances: job.targets ? analysis.instances : analysis.instances.filter(hasNoAddress),
    predicates: analysis.predicates.filter(hasNoAddress),
  };
}

async function withAsides(
  job: SentenceJob,
  asides: readonly Aside[],
  analyse: (job: SentenceJob) => Promise<Analysis>,
): Promise<Analysis> {
  const skipped = new Set(asides.map(({ token }) => token));
  /** The place in the sentence of each token that is read. */
  const places = [...job.tokens.keys()].filter((token) => !skipped.has(token));
  const numbers = new Map(places.map((place, number) => [place, number]));
  const analysis: Analysis =
    places.length === 0
      ? { syntax: [], instances: [], predicates: [], mentions: [] }
      : await analyse({
          ...job,
          tokens: places.map((place) => job.tokens[place]!),
          targets: job.targets?.map((target) => ({
            ...target,
            tokens: target.tokens.map((token) => numbers.get(token)!),
          })),
        });

  const partners = new Map<number, number>();
  for (const { token, opening } of asides)
    if (opening !== undefined) partners.set(token, opening).set(opening, token);
  /** A span takes in the other half of each pair of marks that it holds, so that "the [[fort]]" is whole. */
  function spanOf(span: Offsets): Offsets {
    let [start, end] = [places[span.start]!, places[span.end - 1]! + 1];
    while ((partners.get(end) ?? -1) >= start && partners.get(end)! < end) end++;
    while ((partners.get(start - 1) ?? -1) >= start && partners.get(start - 1)! < end) start--;
    return { start, end };
  }
  /** An argument that is a whole link of a wiki, or a whole name of a newswire, has its brackets. */
  function phraseOf(span: Offsets): Offsets {
    const { start, end } = spanOf(span);
    const isBracketed = /^(?:\]\]|>)$/.test(job.tokens[end] ?? "") && partners.get(end) === start - 1;
    return isBracketed ? { start: start - 1, end: end + 1 } : { start, end };
  }
  const moved = <Found extends { tokens: number[]; arguments: AnalysedArgument[] }>(found: Found): Found => ({
    ...found,
    tokens: found.tokens.map((token) => places[token]!),
    arguments: found.arguments.map((argument) => ({ ...argument, spans: argument.spans.map(phraseOf) })),
  });
  return {
    syntax: treeWithAsides(job.tokens, asides, places, analysis.syntax),
    instances: analysis.instances.map(moved),
    predicates: analysis.predicates.map(moved),
    mentions: analysis.mentions.map((mention) => ({
      ...mention,
      ...spanOf(mention),
      head: places[mention.head]!,
    })),
  };
}

/**
 * Hangs each aside from the lowest word above both its neighbours, or from the root at either end of the sentence.
 * The tree so stays projective, and no phrase ends in an aside.
 */
function treeWithAsides(
  tokens: readonly string[],
  asides: readonly Aside[],
  places: readonly number[],
  read: readonly TokenSyntax[],
): TokenSyntax[] {
  const syntax = new Array<TokenSyntax>(tokens.length);
  for (const [number, word] of read.entries())
    syntax[places[number]!] = { ...word, head: word.head === null ? null : places[word.head]! };
  const tree = new Tree(read);
  const root = places[read.findIndex(({ head }) => head === null)] ?? 0;
  for (const [earlier, { token, tag }] of asides.entries()) {
    const after = token - earlier;
    let head = root;
    if (after > 0 && after < read.length) {
      const top = tree.pathBetween(after - 1, after).up.at(-1);
      head = places[top === undefined ? after - 1 : read[top]!.head!]!;
    }
    const arc = head === token ? { head: null, relation: "root" } : { head, relation: RELATIONS[tag] };
    syntax[token] = { lemma: tokens[token]!, tag, ...arc };
  }
  return syntax;
}
