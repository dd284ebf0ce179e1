import { partOfSpeechOf } from "../../lexicon/inventory.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { Roleset } from "../../lexicon/rolesets.js";
import type { UnitMatcher } from "../../lexicon/unit-matcher.js";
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
  const { units: allUnits } = lexicon.inventory;
  const matches = matcher.matches(forms);
  const candidates = predicates.flatMap(({ tokens, gold }): AlignedCandidate[] => {
    const fitting = (gold && rolesets[gold.roleset]!.fittingFrames) ?? [];
    const units = matches.find((match) => `${match.tokens}` === `${tokens}`)?.units ?? [];
    const isWellKnown = units.some((unit) => {
      const [annotated, passedOver, outvoted] = unitCounts[unit]!;
      return annotated + passedOver + outvoted >= WELL_KNOWN_COUNT;
    });
    if (fitting.length === 0 || isWellKnown) return [];

    const right = fitting.flatMap((frame) =>
      units.filter((unit) => allUnits[unit]!.frame === frame && partOfSpeechOf(allUnits[unit]!) === "v"),
    );
    const best = right.length > 0 ? allUnits[right[0]!]!.frame : fitting[0]!;
    const target: AlignedCandidate = {
      tokens,
      units,
      optional: false,
      gold: { frame: lexicon.frameIndex(best)!, units: right, arguments: [], unfinished: true },
    };
    // The lexicon has the word only in other senses. Those learn to stand back, so that parsing can use a fitting frame.
    return units.length > 0 && right.length === 0 ? [target, { tokens, units, optional: true }] : [target];
  });
  return withFeatures({ candidates, phrases: tokensInPhrases(matches) }, (unit) => unitCounts[unit]!);
}
