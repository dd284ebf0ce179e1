/** GUM's types of entity. A bundle's networks know them by their order. */
export const MENTION_TYPES = [
  "abstract",
  "animal",
  "event",
  "object",
  "organization",
  "person",
  "place",
  "plant",
  "substance",
  "time",
] as const;

export type MentionType = (typeof MENTION_TYPES)[number];
