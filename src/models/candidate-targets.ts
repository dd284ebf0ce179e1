import { partOfSpeechOf } from "../lexicon/inventory.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { UnitMatch } from "../lexicon/unit-matcher.js";
import type { Offsets } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";
import type { TargetOdds } from "./system.js";

export interface CandidateTarget extends UnitMatch {
  /** The tree has the second token as the particle of the first. */
  isParticleVerb?: boolean;
}

/**
 * The words that may be targets, among those that begin in `core`: the lexicon's matches as far as the syntax
 * allows them, and the verbs that the lexicon lacks. A name is no verb.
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
  const matched = new Set(matches.flatMap(({ tokens }) => tokens));
  const unknown = syntax.flatMap(({ tag }, place) =>
    tag === "VERB" && !matched.has(core.start + place) ? { tokens: [core.start + place], units: [] } : [],
  );
  return [...known, ...unknown];
}

/** A verb is not parted from its particle: the pair takes the place of its words, and is as likely as the verb. */
export function keepingParticles(
  candidates: readonly CandidateTarget[],
  odds: readonly TargetOdds[],
): TargetOdds[] {
  const paired = new Set(candidates.flatMap(({ tokens, isParticleVerb }) => (isParticleVerb ? tokens : [])));
  return odds.flatMap((target, index) => {
    const [first, second] = target.tokens;
    if (second === undefined) return paired.has(first!) ? [] : target;
    if (!candidates[index]!.isParticleVerb) return target;
    const verb = odds.find(({ tokens }) => tokens.length === 1 && tokens[0] === first);
    return { ...target, probability: Math.max(target.probability, verb?.probability ?? 0) };
  });
}
