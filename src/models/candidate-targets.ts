import { partOfSpeechOf } from "../lexicon/inventory.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { UnitMatch } from "../lexicon/unit-matcher.js";
import type { Offsets } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";
import type { ScoredTarget } from "./system.js";

export interface CandidateTarget extends UnitMatch {
  /** Whether the dependency tree makes the second token a particle of the first, as in "give it up". */
  isParticleVerb?: boolean;
}

/** A participle on a name is part of that name, as in "United Nations", although some treebanks tag it as a verb. */
export function isMainVerb(syntax: readonly TokenSyntax[], place: number): boolean {
  const word = syntax[place];
  return word?.tag === "VERB" && !(word.relation === "amod" && syntax[word.head!]!.tag === "PROPN");
}

/**
 * The candidate targets that begin in a window's core: the lexicon's matches, and the verbs that the lexicon
 * lacks. A word tagged as a proper noun cannot match a verb's lexical unit.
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
  const unknown = syntax.flatMap((_, place) =>
    isMainVerb(syntax, place) && !matched.has(core.start + place)
      ? { tokens: [core.start + place], units: [] }
      : [],
  );
  return [...known, ...unknown];
}

/**
 * Keeps a phrasal verb whole. Its verb and its particle are dropped as targets of their own, and the pair
 * gets the verb's probability if that is higher. `scored` is in the order of `candidates`.
 */
export function preferPhrasalVerbs(
  candidates: readonly CandidateTarget[],
  scored: readonly ScoredTarget[],
): ScoredTarget[] {
  const paired = new Set(candidates.flatMap(({ tokens, isParticleVerb }) => (isParticleVerb ? tokens : [])));
  return scored.flatMap((target, index) => {
    const [first, second] = target.tokens;
    if (second === undefined) return paired.has(first!) ? [] : target;
    if (!candidates[index]!.isParticleVerb) return target;
    const verb = scored.find(({ tokens }) => tokens.length === 1 && tokens[0] === first);
    return { ...target, probability: Math.max(target.probability, verb?.probability ?? 0) };
  });
}
