import type { MentionType } from "../lexicon/mention-types.js";
import { type Gender, genderOfGivenName, genderOfNoun, genderOfTitle } from "./gender.js";
import type { SentenceMention } from "./mention.js";
import type { Name } from "./names.js";
import { isThirdPerson, type Person } from "./pronouns.js";

/** A mention with its place in the text, as later mentions see it. */
export interface PlacedMention extends SentenceMention {
  /** Its sentence's number in the text. */
  sentence: number;
  /** Its role in its clause, such as `nsubj` or `nmod:poss`. */
  role: string;
  /** Whether that clause is the sentence's main one. */
  isInMainClause: boolean;
}

/** The mentions of one entity so far. It keeps a summary of them, so its size does not grow. */
export class Chain {
  size = 0;
  /** How many of its mentions are subjects. */
  subjects = 0;
  /** The fullest name that it has had. */
  name: Name | undefined;
  /** The fullest legal form that its names have had. It is empty if none had a company suffix. */
  legalForm: string[] = [];
  /** The third-person pronoun that it was last called by, or that a title implies. */
  person: Person | undefined;
  /** The mention that says most about it: its first name, else its first description, else its first pronoun. */
  main: PlacedMention;
  latest: PlacedMention;
  /** The head words of its descriptions. */
  readonly nouns = new Set<string>();
  /** For a group such as "Tom and Mia", the chains of its conjuncts. */
  members: Chain[] = [];
  readonly #votes = new Map<MentionType, number>();
  #type: MentionType;
  #genderByTitle: Gender | undefined;
  /** What its pronouns, nouns and given names suggest. */
  readonly #genderHints = new Set<Gender>();

  constructor(first: PlacedMention) {
    this.main = this.latest = first;
    this.#type = first.type;
    this.add(first);
  }

  /** The type that its mentions agree on most. */
  get type(): MentionType {
    return this.#type;
  }

  /** A title settles it. Any other hint may come from a wrong link, and so counts only if none contradicts it. */
  get gender(): Gender | undefined {
    return this.#genderByTitle ?? (this.#genderHints.size === 1 ? [...this.#genderHints][0] : undefined);
  }

  /** What a filler or an entity of this chain is called. */
  get label(): string {
    return this.name?.text ?? this.main.lemma;
  }

  add(mention: PlacedMention): void {
    const { name, pronoun } = mention;
    this.size++;
    if (mention.role.startsWith("nsubj")) this.subjects++;
    if (mention.sentence > this.latest.sentence || mention.head > this.latest.head) this.latest = mention;
    if (rankOf(mention) > rankOf(this.main)) this.main = mention;
    if (name && (!this.name || fullnessOf(name) > fullnessOf(this.name))) this.name = name;
    if (name && name.legalForm.length > this.legalForm.length) this.legalForm = name.legalForm;
    const hasNoun = !pronoun && (!name || mention.head < name.start || mention.head >= name.end);
    if (hasNoun) this.nouns.add(mention.lemma);
    if (name?.title) this.nouns.add(name.title);
    this.person = (pronoun && isThirdPerson(pronoun) ? pronoun.person : genderOfTitle(name)) ?? this.person;
    this.#genderByTitle ??= genderOfTitle(name);
    for (const hint of [pronoun?.person, hasNoun && genderOfNoun(mention.lemma), genderOfGivenName(name)])
      if (hint === "he" || hint === "she") this.#genderHints.add(hint);

    const votes = (this.#votes.get(mention.type) ?? 0) + voteOf(mention);
    this.#votes.set(mention.type, votes);
    if (votes > (this.#votes.get(this.#type) ?? 0)) this.#type = mention.type;
  }
}

function rankOf({ name, pronoun }: SentenceMention): number {
  return name ? 2 : pronoun ? 0 : 1;
}

/** More words make a fuller name, and then more letters. A name in capitals is an acronym or from a headline, and loses. */
function fullnessOf({ words, text, hasCompanySuffix }: Name): number {
  return Number(/\p{Ll}/u.test(text)) * 1e5 + (words.length + Number(hasCompanySuffix)) * 1000 + text.length;
}

/** A suffix, a ticker or a title settles the type. "It", "they" and "we" say little about it. */
function voteOf({ name, pronoun, typeProbability }: SentenceMention): number {
  if (name && typeProbability === 1) return 10;
  return pronoun && pronoun.person !== "he" && pronoun.person !== "she" ? 0.01 : typeProbability;
}
