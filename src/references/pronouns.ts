/** What a personal pronoun says of its referent. Each is named by its subject form. */
export type Person = "I" | "we" | "you" | "he" | "she" | "it" | "they";

export interface Pronoun {
  person: Person;
  isReflexive: boolean;
}

const FORMS: Record<Person, string> = {
  I: "i me my mine myself",
  we: "we us our ours ourselves",
  you: "you your yours yourself yourselves",
  he: "he him his himself",
  she: "she her hers herself",
  it: "it its itself",
  they: "they them their theirs themselves",
};

const PRONOUNS = new Map(
  (Object.keys(FORMS) as Person[]).flatMap((person) =>
    FORMS[person]
      .split(" ")
      .map((form) => [form, { person, isReflexive: /sel(f|ves)$/.test(form) }] as const),
  ),
);

const RELATIVE_PRONOUNS = new Set(["who", "whom", "whose", "which", "that", "where", "when"]);

export function pronounOf(word: string): Pronoun | undefined {
  return PRONOUNS.get(word.toLowerCase());
}

export function isThirdPerson({ person }: Pronoun): boolean {
  return person !== "I" && person !== "we" && person !== "you";
}

export function mayBeRelative(word: string): boolean {
  return RELATIVE_PRONOUNS.has(word.toLowerCase());
}
