/** One sense of a predicate in PropBank, such as `acquire.01`. */
export interface Roleset {
  id: string;
  /** A short gloss: "get, acquire". */
  name: string;
  /** The words that have this sense, with their part of speech: `acquire.v`, `acquisition.n`, `pick_up.v`. */
  aliases: string[];
  /** What each numbered role means here: `{ ARG1: "thing acquired" }`. */
  roles: Record<string, string>;
  /** The FrameNet frames that PropBank gives for its verbs. Absent where it gives none. */
  frames?: string[];
  /** The frames that fit this sense of its verbs, best first, by a model's labels. Absent where none fits. */
  fittingFrames?: string[];
}

/** The sense of a verb that PropBank lacks. It is the first roleset of a bundle, and has no alias. */
export const UNKNOWN_SENSE = "XX";

/** Senses that only help another verb, as in "was sold". They are not predicates. */
export const AUXILIARY_ROLESETS: ReadonlySet<string> = new Set(["be.03", "have.01", "do.01"]);

export const NUMBERED_ROLES = ["ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5"] as const;

/** The roles that every roleset has, with what they mean. A bundle's networks know them by their order. */
export const SHARED_ROLES: Readonly<Record<string, string>> = {
  "ARGM-ADJ": "modifier of a noun",
  "ARGM-ADV": "modifier of the whole clause",
  "ARGM-CAU": "cause",
  "ARGM-COM": "companion",
  "ARGM-DIR": "direction",
  "ARGM-DIS": "discourse marker",
  "ARGM-EXT": "extent",
  "ARGM-GOL": "goal or beneficiary",
  "ARGM-LOC": "place",
  "ARGM-LVB": "light verb",
  "ARGM-MNR": "manner",
  "ARGM-MOD": "modal verb",
  "ARGM-NEG": "negation",
  "ARGM-PRD": "secondary predicate",
  "ARGM-PRP": "purpose",
  "ARGM-PRR": "noun that names the event of a light verb",
  "ARGM-REC": "reciprocal or reflexive",
  "ARGM-TMP": "time",
  "R-ARG0": "relative pronoun for ARG0",
  "R-ARG1": "relative pronoun for ARG1",
  "R-ARG2": "relative pronoun for ARG2",
  "R-ARGM-LOC": "relative word for the place",
  "R-ARGM-TMP": "relative word for the time",
};

/** Every role of any roleset. */
export const ROLE_LABELS: readonly string[] = [...NUMBERED_ROLES, ...Object.keys(SHARED_ROLES)];

const labelsByRoleset = new WeakMap<Roleset, readonly string[]>();

/** The labels of a roleset's roles, in the order in which networks and analyses number them. */
export function labelsOf(roleset: Roleset): readonly string[] {
  let labels = labelsByRoleset.get(roleset);
  if (!labels) {
    labels = ROLE_LABELS.filter((label) => label in roleset.roles || label in SHARED_ROLES);
    labelsByRoleset.set(roleset, labels);
  }
  return labels;
}
