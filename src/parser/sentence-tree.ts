import { type GrammaticalFeatures, grammaticalFeaturesOf } from "../models/grammatical-features.js";
import { Tree } from "../models/tree.js";
import { type Offsets, type Span, spanOf } from "../text/span.js";
import type { HeadWord, Token } from "./document.js";

/** A sentence's tree together with its words, for rules that read both. A token is its index in the sentence. */
export class SentenceTree extends Tree {
  /** In lower case. */
  readonly lemmas: string[];
  readonly #features: (GrammaticalFeatures | undefined)[] = [];

  constructor(
    /** The whole text, which the tokens' offsets count in. */
    readonly text: string,
    readonly tokens: readonly Token[],
  ) {
    super(tokens);
    this.lemmas = Array.from(tokens, ({ lemma }) => lemma.toLowerCase());
  }

  /** The polarity, modality and voice of what a word heads. Its frame, predicate and factuality all ask. */
  featuresOf(word: number): GrammaticalFeatures {
    this.#features[word] ??= grammaticalFeaturesOf(this, word, this.tokens[word]!.text);
    return this.#features[word];
  }

  /** A token's relation to its head without any subtype: `nsubj` for `nsubj:pass`. */
  relationOf(token: number): string {
    const { relation } = this.tokens[token]!;
    const colon = relation.indexOf(":");
    return colon < 0 ? relation : relation.slice(0, colon);
  }

  /** The dependents with a relation. One that is given without a subtype matches all of its subtypes. */
  children(token: number, relation: string): number[] {
    return this.dependents[token]!.filter((dependent) => this.#hasRelation(dependent, relation));
  }

  child(token: number, relation: string): number | undefined {
    return this.dependents[token]!.find((dependent) => this.#hasRelation(dependent, relation));
  }

  /** The lemma of the first dependent with a relation, such as a noun's preposition under `case`. */
  childLemma(token: number, relation: string): string | undefined {
    return this.lemmas[this.child(token, relation) ?? -1];
  }

  /** The "to" of an infinitive. It is undefined for any other word. */
  infinitiveMarkOf(verb: number): number | undefined {
    return this.children(verb, "mark").find((mark) => this.lemmas[mark] === "to");
  }

  /** The first of the conjuncts that a word is one of. That one has their relation to the rest of the sentence. */
  firstConjunct(token: number): number {
    const { head, relation } = this.tokens[token]!;
    return relation === "conj" && head !== null ? this.firstConjunct(head) : token;
  }

  /** A verb's subject. A verb with none of its own shares that of the verb that it is joined to or completes. */
  subjectOf(verb: number): number | undefined {
    const { head, relation } = this.tokens[verb]!;
    const own = this.child(verb, "nsubj");
    if (own !== undefined || head === null) return own;
    if (relation === "xcomp")
      return this.child(head, "obj") ?? this.child(head, "iobj") ?? this.subjectOf(head);
    return relation === "conj" || relation === "advcl" ? this.subjectOf(head) : undefined;
  }

  /** The stretch of the text that some tokens cover. */
  spanOf({ start, end }: Offsets): Span {
    return spanOf(this.text, { start: this.tokens[start]!.start, end: this.tokens[end - 1]!.end });
  }

  /** A token as an argument's head or an event's cue. */
  wordAt(token: number): HeadWord {
    const { start, end, text, lemma } = this.tokens[token]!;
    return { start, end, text, lemma };
  }

  #hasRelation(token: number, wanted: string): boolean {
    const { relation } = this.tokens[token]!;
    return (
      relation.startsWith(wanted) && (relation.length === wanted.length || relation[wanted.length] === ":")
    );
  }
}
