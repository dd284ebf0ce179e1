import type { SentenceTree } from "../parser/sentence-tree.js";
import type { Chain, PlacedMention } from "./chain.js";
import type { Candidate } from "./link-features.js";
import type { Person } from "./pronouns.js";

/** How many of the latest mentions are looked back over: about twenty sentences. */
const WINDOW = 160;
const MAX_CANDIDATES = 16;
/** A description has few candidates of another noun, since nearly all that it can join are its own. */
const MAX_OTHER_NOUNS = 5;
const DEFINITE = /^(the|this|that|these|those|both)$/;

/** The latest mentions of a text, among which a pronoun or a description looks for its chain. */
export class RecentMentions {
  #earlier: Candidate[] = [];
  /** Those of the current sentence that have a chain so far. */
  #current: Candidate[] = [];

  add(nearest: PlacedMention, chain: Chain): void {
    this.#current.push({ chain, nearest });
  }

  endSentence(): void {
    this.#earlier.push(...this.#current.sort((left, right) => left.nearest.head - right.nearest.head));
    this.#current = [];
    if (this.#earlier.length > 2 * WINDOW) this.#earlier = this.#earlier.slice(-WINDOW);
  }

  /** The latest mentions of single organisations, the last first. */
  organizations(): Candidate[] {
    return [...this.#earlier.slice(-WINDOW), ...this.#current]
      .filter(({ chain }) => chain.type === "organization" && !chain.main.isPlural && !chain.main.pronoun)
      .reverse();
  }

  /** The chains that a mention may join, nearest first. A pronoun may point ahead within its sentence. */
  candidatesFor(mention: PlacedMention): Candidate[] {
    const distance = ({ nearest }: Candidate): number => Math.abs(nearest.head - mention.head);
    const own = this.#current.toSorted((left, right) => distance(left) - distance(right)).slice(0, WINDOW);
    const found = new Map<Chain, Candidate>();
    let otherNouns = 0;
    const consider = (candidate: Candidate): void => {
      const { chain, nearest } = candidate;
      if (found.size >= MAX_CANDIDATES || found.has(chain)) return;
      if (mention.pronoun) {
        // The "her" of "her mother" is not the mother.
        const isAround =
          nearest.sentence === mention.sentence &&
          nearest.start <= mention.head &&
          mention.head < nearest.end;
        if (!isAround && mayBeCalled(chain, mention.pronoun.person)) found.set(chain, candidate);
        return;
      }
      if (nearest.sentence === mention.sentence && nearest.end > mention.start) return;
      const isSameNoun = chain.nouns.has(mention.lemma) || chain.name?.words.at(-1) === mention.lemma;
      if (isSameNoun || (mayBeDescribed(chain, mention) && otherNouns++ < MAX_OTHER_NOUNS))
        found.set(chain, candidate);
    };
    for (const candidate of own) if (candidate.nearest.head < mention.head) consider(candidate);
    if (mention.pronoun)
      for (const candidate of own)
        if (candidate.nearest.head > mention.head && mayFollow(candidate)) consider(candidate);
    const oldest = Math.max(this.#earlier.length - WINDOW, 0);
    for (let place = this.#earlier.length - 1; place >= oldest; place--) consider(this.#earlier[place]!);
    return [...found.values()];
  }
}

/** Whether a description may point back at something: "the company" may, and "a company" does not. */
export function isDefinite(tree: SentenceTree, { head, scored }: PlacedMention): boolean {
  if (scored.isGroup || tree.tokens[head]!.tag !== "NOUN") return false;
  return DEFINITE.test(tree.childLemma(head, "det") ?? "") || tree.child(head, "nmod:poss") !== undefined;
}

/** Whether agreement allows a pronoun for a chain. The network's types count only where it is sure of them. */
export function mayBeCalled({ person, gender, main, type }: Chain, pronoun: Person): boolean {
  const isSure = main.typeProbability > 0.9;
  if (main.pronoun && !person) return false;
  if (pronoun === "they")
    return (
      person === "they" ||
      main.isPlural ||
      type === "organization" ||
      (type === "person" && !person && !main.name)
    );
  if (pronoun === "it")
    return !main.isPlural && person !== "he" && person !== "she" && !(type === "person" && isSure);
  if (person) return person === pronoun;
  if (gender && gender !== pronoun) return false;
  return !main.isPlural && (type === "person" || type === "animal" || (main.name !== undefined && !isSure));
}

function mayBeDescribed({ type, main }: Chain, mention: PlacedMention): boolean {
  if (main.isPlural !== mention.isPlural || main.pronoun) return false;
  return type === mention.type
    ? type !== "abstract" && type !== "time"
    : main.name !== undefined && main.typeProbability < 0.7;
}

/** A pronoun points ahead only at a subject or a name: "After she left, Mia called". */
function mayFollow({ nearest }: Candidate): boolean {
  return nearest.role.startsWith("nsubj") || nearest.name !== undefined;
}
