import type { JointFrame } from "../decode/index.js";
import { entityTypeOf } from "../lexicon/entity-types.js";
import type { Frame } from "../lexicon/inventory.js";
import { labelsOf, type Roleset } from "../lexicon/rolesets.js";
import type { Decoding } from "../models/manifest.js";
import type { ScoredSpans } from "../models/system.js";
import type { Offsets } from "../text/span.js";

export type FrameRules = Pick<JointFrame, "roles" | "excludes">;

/**
 * A frame's constraints for joint decoding: its core roles and entity types (Yang and Mitchell 2017, Section
 * 6), and FrameNet's *excludes* pairs. *Requires* pairs are left out, since the gold data breaks about half
 * of them.
 */
export function rulesOf({ roles, excludes }: Frame): FrameRules {
  const placeOf = (name: string): number => roles.findIndex((role) => role.name === name);
  return {
    roles: roles.map(({ name, coreType }) => ({ core: coreType === "Core", entityType: entityTypeOf(name) })),
    excludes: excludes
      .map(([first, second]) => [placeOf(first), placeOf(second)] as const)
      .filter(([first, second]) => first >= 0 && second >= 0 && first !== second),
  };
}

/** As `rulesOf` with only the core roles, for a bundle whose `decoding.constraints` is false. */
export function looseRulesOf({ roles }: Frame): FrameRules {
  return { roles: roles.map(({ coreType }) => ({ core: coreType === "Core" })), excludes: [] };
}

/** A frame of a joint problem whose candidates also keep their probabilities, to be reported once chosen. */
export interface WeighedFrame extends JointFrame {
  candidates: { role: number; spans: Offsets[]; score: number; probability: number }[];
}

/** The floor on a probability before its logarithm is taken, so that one that underflowed to 0 stays finite. */
const SMALLEST = 1e-9;

/**
 * The weights of Equation 8 for one frame of a target. The empty role gets no variables of its own: the
 * frame's score assumes that every span is empty, and a candidate's score is the gain from giving its spans a
 * role. A candidate with no gain could never be chosen, and is left out.
 */
export function weighFrame(
  frameProbability: number,
  rules: FrameRules,
  spans: readonly Offsets[],
  { probabilities, groups }: ScoredSpans["frames"][number],
  { objective, emptyRoleWeight }: Pick<Decoding, "objective" | "emptyRoleWeight">,
): WeighedFrame {
  const log = (probability: number): number => Math.log(Math.max(probability, SMALLEST));
  const worth = objective === "logarithms" ? log : (probability: number) => frameProbability * probability;
  const width = rules.roles.length + 1;
  const filled = (span: number, role: number): number => probabilities[span * width + role + 1]!;
  const empty = (span: number): number => emptyRoleWeight * probabilities[span * width]!;

  const candidates: WeighedFrame["candidates"] = [];
  const offer = (role: number, pieces: number[]): void => {
    candidates.push({
      role,
      spans: pieces.map((span) => spans[span]!),
      score: pieces.reduce((total, span) => total + worth(filled(span, role)) - worth(empty(span)), 0),
      probability: Math.min(...pieces.map((span) => filled(span, role))),
    });
  };
  let score = objective === "logarithms" ? log(frameProbability) : 0;
  for (let span = 0; span < spans.length; span++) {
    score += worth(empty(span));
    for (let role = 0; role < rules.roles.length; role++)
      if (filled(span, role) > empty(span)) offer(role, [span]);
  }
  // A core role can be chosen only once, so spans that fill it together are offered as one candidate. Other
  // roles may repeat, and need no such groups.
  for (const { role, spans: pieces } of groups) {
    if (rules.roles[role]!.core && pieces.every((span) => filled(span, role) > empty(span)))
      offer(role, pieces);
  }
  // The keys are written out because `...rules` gives each frame its own V8 object shape, which the decoder
  // reads three times slower.
  return { roles: rules.roles, excludes: rules.excludes, score, candidates };
}

/** A numbered role is filled at most once, perhaps in pieces. Modifiers may repeat. */
export function rulesOfRoleset(roleset: Roleset): FrameRules {
  return { roles: labelsOf(roleset).map((label) => ({ core: label in roleset.roles })), excludes: [] };
}
