/** The six mutually exclusive types of Yang and Mitchell 2017, Section 6. */
const ENTITY_TYPES = ["person", "location", "weapon", "vehicle", "value", "time"];

/** A role's entity type is a whole word of its name. By substring, `Evaluee` would be a value. */
export function entityTypeOf(roleName: string): number | undefined {
  const words = roleName.toLowerCase().split(/[^a-z]+/);
  const type = ENTITY_TYPES.findIndex((name) => words.includes(name));
  return type < 0 ? undefined : type;
}
