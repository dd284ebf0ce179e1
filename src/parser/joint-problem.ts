import type { JointFrame } from "../decode/index.js";
import { entityTypeOf } from "../lexicon/entity-types.js";
import type { Frame } from "../lexicon/inventory.js";
import type { Decoding } from "../models/manifest.js";
import type { ArgumentOdds } from "../models/system.js";
import type { Offsets } from "../text/span.js";

export type FrameRules = Pick<JointFrame, "roles" | "excludes">;

/** What Section 6 and FrameNet forbid within a frame. *Requires* is left out: the gold data breaks it half the time. */
export function rulesOf({ roles, excludes }: Frame): FrameRules {
  const placeOf = (name: string): number => roles.findIndex((role) => role.name === name);
  return {
    roles: roles.map(({ name, coreType }) => ({ core: coreType === "Core", entityType: entityTypeOf(name) })),
    excludes: excludes
      .map(([first, second]) => [placeOf(first), placeOf(second)] as const)
      .filter(([first, second]) => first >= 0 && second >= 0 && first !== second),
  };
}

export function looseRulesOf({ roles }: Frame): FrameRules {
  return { roles: roles.map(({ coreType }) => ({ core: coreType === "Core" })), excludes: [] };
}

export interface WeighedFrame extends JointFrame {
  candidates: { role: number; spans: Offsets[]; score: number; probability: number }[];
}

/** Keeps the logarithm of a probability that has underflowed finite. */
const SMALLEST = 1e-9;

/**
 * The weights of Equation 8 for one frame of a target, with the empty role folded away: the frame is worth
 * what it is with every span empty, and an argument is worth what it adds to that. One that adds nothing
 * is never chosen, and is left out.
 */
export function weighFrame(
  frameProbability: number,
  rules: FrameRules,
  spans: readonly Offsets[],
  { probabilities, groups }: ArgumentOdds["frames"][number],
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
  // Any other role may repeat as it is.
  for (const { role, spans: pieces } of groups) {
    if (rules.roles[role]!.core && pieces.every((span) => filled(span, role) > empty(span)))
      offer(role, pieces);
  }
  // Spreading the rules would give each frame a shape of its own, which the decoder reads three times slower.
  return { roles: rules.roles, excludes: rules.excludes, score, candidates };
}
