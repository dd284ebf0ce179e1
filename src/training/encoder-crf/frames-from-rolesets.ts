import { partOfSpeechOf } from "../../lexicon/inventory.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { Roleset } from "../../lexicon/rolesets.js";
import type { UnitMatch, UnitMatcher } from "../../lexicon/unit-matcher.js";
import { tokensInPhrases, type UnitCounts } from "../../models/encoder-crf/unit-features.js";
import type { AlignedCandidate } from "../align.js";
import type { Layers, PredicateCandidate } from "./examples.js";
import { withFeatures } from "./frame-examples.js";

/** FrameNet's full text knows better than a roleset about a word that it has met this often. */
const WELL_KNOWN_COUNT = 10;

export interface FrameKnowledge {
  lexicon: Lexicon;
  matcher: UnitMatcher;
  unitCounts: readonly UnitCounts[];
}

/**
 * Labels verbs with the frames that fit their roleset. PropBank's text is reviews, mail and business news, so it
 * teaches the everyday senses that FrameNet's own text lacks.
 */
export function framesFromRolesets(
  forms: readonly string[],
  predicates: readonly PredicateCandidate[],
  rolesets: readonly Roleset[],
  { lexicon, matcher, unitCounts }: FrameKnowledge,
): Layers["candidates"] {
  const matches = matcher.matches(forms);
  const candidates = predicates.flatMap(({ tokens, gold }): AlignedCandidate[] => {
    const fitting = (gold && rolesets[gold.roleset]!.fittingFrames) ?? [];
    const units = matches.find((match) => `${match.tokens}` === `${tokens}`)?.units ?? [];
    const isWellKnown = units.some((unit) => {
      const [annotated, passedOver, outvoted] = unitCounts[unit]!;
      return annotated + passedOver + outvoted >= WELL_KNOWN_COUNT;
    });
    if (fitting.length === 0 || isWellKnown) return [];

    const verbs = units.filter((unit) => partOfSpeechOf(lexicon.inventory.units[unit]!) === "v");
    return candidatesWithFrames({ tokens, units }, verbs, fitting, lexicon);
  });
  return withFeatures({ candidates, phrases: tokensInPhrases(matches) }, (unit) => unitCounts[unit]!);
}

/**
 * Teaches a word that it has one of some frames, but nothing of its arguments.
 *
 * @param own Those of its units that have its part of speech.
 * @param frames The best comes first.
 */
export function candidatesWithFrames(
  { tokens, units }: UnitMatch,
  own: readonly number[],
  frames: readonly string[],
  lexicon: Lexicon,
): AlignedCandidate[] {
  const frameOf = (unit: number): string => lexicon.inventory.units[unit]!.frame;
  const right = frames.flatMap((frame) => own.filter((unit) => frameOf(unit) === frame));
  const best = right.length > 0 ? frameOf(right[0]!) : frames[0];
  const candidates: AlignedCandidate[] = [];
  if (best !== undefined) {
    const gold = { frame: lexicon.frameIndex(best)!, units: right, arguments: [], unfinished: true as const };
    candidates.push({ tokens, units, optional: false, gold });
  }
  // The lexicon has the word only in other senses. Those learn to stand back, so that parsing can use a fitting frame.
  if (units.length > 0 && right.length === 0) candidates.push({ tokens, units, optional: true });
  return candidates;
}
