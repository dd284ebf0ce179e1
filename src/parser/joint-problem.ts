import type { JointFrame } from "../decode/index.js";
import { entityTypeOf } from "../lexicon/entity-types.js";
import type { Frame } from "../lexicon/inventory.js";
import { labelsOf, type Roleset } from "../lexicon/rolesets.js";

export interface FrameRules extends Pick<JointFrame, "roles" | "excludes"> {
  /**
   * Whether a core role that is likely to be filled gets its best span even if no one span is likely. That happens
   * where only the phrase's end is in doubt, and its head, which gives the filler, is not.
   */
  fillsLikelyRoles?: boolean;
}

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

/** A numbered role is filled at most once, perhaps in pieces. Modifiers may repeat. */
export function rulesOfRoleset(roleset: Roleset): FrameRules {
  return {
    roles: labelsOf(roleset).map((label) => ({ core: label in roleset.roles })),
    excludes: [],
    fillsLikelyRoles: true,
  };
}
