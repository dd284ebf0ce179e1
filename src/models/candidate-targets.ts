import type { TokenSyntax } from "../corpora/treebank.js";
import { partOfSpeechOf } from "../lexicon/inventory.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { UnitMatch } from "../lexicon/unit-matcher.js";
import type { Offsets } from "../text/span.js";

export interface CandidateTarget extends UnitMatch {
  /** The tree has the second token as the particle of the first. */
  isParticleVerb?: boolean;
}

/**
 * The words that may be targets, among those that begin in `core`: the lexicon's matches as far as the syntax
 * allows them, and the verbs that the lexicon lacks. A name is no verb, and a verb is not parted from its particle.
 */
export function candidateTargets(
  matches: readonly UnitMatch[],
  { core, syntax }: { core: Offsets; syntax: readonly TokenSyntax[] },
  { inventory }: Lexicon,
): CandidateTarget[] {
  const syntaxOf = (token: number): TokenSyntax | undefined => syntax[token - core.start];
  const known = matches.flatMap(({ tokens, units }) => {
    const first = syntaxOf(tokens[0]!);
    const second = tokens.length === 2 ? syntaxOf(tokens[1]!) : undefined;
    const fitting =
      first?.tag === "PROPN" ? units.filter((unit) => partOfSpeechOf(inventory.units[unit]!) !== "v") : units;
    const isParticleVerb = second?.relation === "compound:prt" && second.head === tokens[0]! - core.start;
    return first && fitting.length > 0 ? { tokens, units: fitting, isParticleVerb } : [];
  });
  const paired = new Set(known.flatMap(({ tokens, isParticleVerb }) => (isParticleVerb ? tokens : [])));
  const matched = new Set(matches.flatMap(({ tokens }) => tokens));
  const unknown = syntax.flatMap(({ tag }, place) =>
    tag === "VERB" && !matched.has(core.start + place) ? { tokens: [core.start + place], units: [] } : [],
  );
  return [...known.filter(({ tokens }) => tokens.length > 1 || !paired.has(tokens[0]!)), ...unknown];
}
