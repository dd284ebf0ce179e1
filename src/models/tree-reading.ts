import type { TokenSyntax } from "../text/syntax.js";

type Token = TokenSyntax & { text: string };

interface Stance {
  negated: boolean;
  modal: string | null;
  voice: "active" | "passive" | null;
}

/** Words that deny what they hang from. */
const NEGATORS = new Set(["not", "never", "no", "neither", "nor", "hardly", "scarcely"]);
/** Subjects and objects that deny their verb, as in "nobody objected". */
const NEGATIVE_PRONOUNS = new Set(["nobody", "nothing", "none", "neither"]);
const MODALS = new Set(["can", "could", "may", "might", "must", "shall", "should", "will", "would", "ought"]);
const FUNCTION_TAGS = new Set(["PUNCT", "ADP", "SCONJ", "CCONJ", "PART"]);

/** Answers questions about spans from a sentence's Universal Dependencies tree. */
export class TreeReading {
  readonly #dependents: number[][];

  constructor(private readonly tokens: readonly Token[]) {
    this.#dependents = tokens.map(() => []);
    for (const [token, { head }] of tokens.entries()) if (head !== null) this.#dependents[head]!.push(token);
  }

  /**
   * The head of some tokens: the one whose own head is outside them. Where a span is no subtree, it is the
   * content word that has most of the span under it, and the last of equals, as in a compound.
   */
  headOf(tokens: readonly number[]): number {
    const inside = new Set(tokens);
    const weights = new Map<number, number>();
    for (const token of tokens) {
      let top = token;
      while (inside.has(this.tokens[top]!.head ?? -1)) top = this.tokens[top]!.head!;
      weights.set(
        top,
        (weights.get(top) ?? (FUNCTION_TAGS.has(this.tokens[top]!.tag) ? 0 : tokens.length)) + 1,
      );
    }
    return [...weights].reduce((best, entry) => (entry[1] >= best[1] ? entry : best))[0];
  }

  /** How the target whose head is `head` is asserted. */
  stanceOf(head: number): Stance {
    const helpers = this.#helpersOf(head);
    const modal = helpers.find(
      ({ relation, lemma }) => relation === "aux" && MODALS.has(lemma.toLowerCase()),
    );
    return {
      negated: this.#isNegated(head) || deniesWith(helpers),
      modal: modal?.lemma.toLowerCase() ?? null,
      voice: this.#voiceOf(head, helpers),
    };
  }

  /** A word's dependents. A joined verb with no subject or auxiliary of its own shares those of the first. */
  #helpersOf(token: number): Token[] {
    const { head, relation, tag } = this.tokens[token]!;
    const own = this.#under(token);
    const standsAlone = own.some(
      (word) => /^(nsubj|csubj|aux)/.test(word.relation) || word.lemma.toLowerCase() === "but",
    );
    if (relation !== "conj" || tag !== "VERB" || head === null || standsAlone) return own;
    const first = this.#under(head);
    const hasAuxiliary = first.some((word) => word.relation.startsWith("aux"));
    // "He never called and left" leaves; "he did not call or write" does neither.
    return [
      ...own,
      ...first.filter((word) => word.relation.startsWith("aux") || (hasAuxiliary && isNegator(word))),
    ];
  }

  #isNegated(token: number): boolean {
    return this.#dependents[token]!.some((dependent) => {
      const { relation, lemma } = this.tokens[dependent]!;
      if (relation === "case" || relation === "mark") return lemma.toLowerCase() === "without";
      const isCore = /^(nsubj|obj)/.test(relation);
      const denies = isCore ? NEGATIVE_PRONOUNS.has(lemma.toLowerCase()) : false;
      // "No one came", and "she no longer works".
      return (
        denies ||
        ((isCore || relation === "advmod") &&
          this.#under(dependent).some((word) => isNegator(word) && word.lemma.toLowerCase() === "no"))
      );
    });
  }

  #voiceOf(token: number, helpers: readonly Token[]): Stance["voice"] {
    const { tag, relation, text } = this.tokens[token]!;
    if (tag !== "VERB") return null;
    const isMarked = helpers.some((word) => word.relation.endsWith(":pass") || word.relation === "obl:agent");
    // "The goods sold", "a stolen car": a participle on a noun, with neither "to" nor "-ing".
    const isParticiple =
      (relation === "acl" || relation === "amod") &&
      !helpers.some((word) => /^(mark|nsubj)/.test(word.relation));
    return isMarked || (isParticiple && !/ing$/i.test(text)) ? "passive" : "active";
  }

  #under(token: number): Token[] {
    return this.#dependents[token]!.map((dependent) => this.tokens[dependent]!);
  }
}

/** "Not only sold" is still a sale. */
function deniesWith(helpers: readonly Token[]): boolean {
  const limits = (word: Token | undefined): boolean =>
    word !== undefined && /^(only|just)$/i.test(word.lemma);
  return helpers.some((word, place) => isNegator(word) && !limits(helpers[place + 1]));
}

function isNegator({ lemma, relation }: Token): boolean {
  return /^(advmod|det|cc)/.test(relation) && NEGATORS.has(lemma.toLowerCase());
}
