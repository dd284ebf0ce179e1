/** The six mutually exclusive types of Yang and Mitchell 2017, Section 6. */
const ENTITY_TYPES = ["person", "location", "weapon", "vehicle", "value", "time"];

/**
 * The index of a role's entity type, if its name has one as a whole word. Matching substrings would make
 * `Evaluee` a value.
 */
export function entityTypeOf(roleName: string): number | undefined {
  const words = roleName.toLowerCase().split(/[^a-z]+/);
  const type = ENTITY_TYPES.findIndex((name) => words.includes(name));
  return type < 0 ? undefined : type;
}
