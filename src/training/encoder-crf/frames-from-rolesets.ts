import { partOfSpeechOf } from "../../lexicon/inventory.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { Roleset } from "../../lexicon/rolesets.js";
import type { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { tokensInPhrases, type UnitCounts } from "../../models/encoder-crf/unit-features.js";
import type { AlignedCandidate } from "../align.js";
import type { Layers, PredicateCandidate } from "./examples.js";
import { withFeatures } from "./frame-examples.js";

/** FrameNet's full text knows better than PropBank about a word that it has met this often. */
const WELL_KNOWN_COUNT = 10;

export interface FrameKnowledge {
  lexicon: Lexicon;
  matcher: UnitMatcher;
  unitCounts: readonly UnitCounts[];
}

/**
 * Labels verbs with the frame that PropBank gives for their roleset, where that settles it. PropBank's
 * text is reviews, mail and business news, so it teaches the everyday senses that FrameNet's own text lacks.
 */
export function framesFromRolesets(
  forms: readonly string[],
  predicates: readonly PredicateCandidate[],
  rolesets: readonly Roleset[],
  { lexicon, matcher, unitCounts }: FrameKnowledge,
): Layers["candidates"] {
  const { units: allUnits } = lexicon.inventory;
  const matches = matcher.matches(forms);
  const candidates = predicates.flatMap(({ tokens, gold }): AlignedCandidate | [] => {
    const listed = (gold && rolesets[gold.roleset]!.frames?.filter((name) => lexicon.frame(name))) ?? [];
    const units = matches.find((match) => `${match.tokens}` === `${tokens}`)?.units ?? [];
    const isWellKnown = units.some((unit) => {
      const [annotated, passedOver, outvoted] = unitCounts[unit]!;
      return annotated + passedOver + outvoted >= WELL_KNOWN_COUNT;
    });
    const right = units.filter(
      (unit) => listed.includes(allUnits[unit]!.frame) && partOfSpeechOf(allUnits[unit]!) === "v",
    );
    const [frame, ...others] = new Set(
      units.length > 0 ? right.map((unit) => allUnits[unit]!.frame) : listed,
    );
    if (frame === undefined || others.length > 0 || isWellKnown) return [];
    return {
      tokens,
      units,
      optional: false,
      gold: { frame: lexicon.frameIndex(frame)!, units: right, arguments: [], unfinished: true },
    };
  });
  return withFeatures({ candidates, phrases: tokensInPhrases(matches) }, (unit) => unitCounts[unit]!);
}
