import { plainForm } from "../text/plain-form.js";
import { tokenize } from "../text/tokenize.js";
import { type Frame, type LexicalUnit, lemmaOf } from "./inventory.js";
import type { Lexicon } from "./lexicon.js";
import { UnitMatcher } from "./unit-matcher.js";

interface Entry<Item> {
  item: Item;
  name: string;
}

/** Finds frames and lexical units by part of a name, or by a word in any of its forms. */
export class LexiconSearch {
  readonly #frames: Entry<Frame>[];
  readonly #units: Entry<LexicalUnit>[];
  readonly #lemmas: Map<LexicalUnit, string>;
  readonly #matcher: UnitMatcher;

  constructor(private readonly lexicon: Lexicon) {
    const { frames, units } = lexicon.inventory;
    this.#frames = entriesOf(frames);
    this.#units = entriesOf(units);
    this.#lemmas = new Map(units.map((unit) => [unit, keyOf(lemmaOf(unit))]));
    this.#matcher = new UnitMatcher(lexicon.inventory);
  }

  /** The frames that match a search, best first. An empty search gives all, in order of name. */
  frames(search: string): Frame[] {
    return withAndWithoutPunctuation(search, (words) => {
      const units = [...this.#unitsNamed(words), ...this.#unitsSpeltBy(words)];
      return ranked(
        this.#frames,
        words,
        units.map((unit) => this.lexicon.frame(unit.frame)!),
      );
    });
  }

  /**
   * The lexical units that match a search, best first, and only those of `lemma` if it is given. An empty
   * search gives all, in order of name.
   */
  units(search: string, lemma?: string): LexicalUnit[] {
    const found = withAndWithoutPunctuation(search, (words) =>
      ranked(this.#units, words, this.#unitsSpeltBy(words)),
    );
    if (lemma === undefined) return found;
    const key = keyOf(lemma);
    return found.filter((unit) => this.#lemmas.get(unit) === key);
  }

  #unitsNamed(unitName: string): LexicalUnit[] {
    const key = keyOf(unitName);
    return this.#units.filter(({ name }) => name === key).map(({ item }) => item);
  }

  #unitsSpeltBy(words: string): LexicalUnit[] {
    const forms = tokenize(words).map((token) => plainForm(token.text));
    return this.#matcher
      .matches(forms)
      .filter(({ tokens }) => tokens.length === forms.length)
      .flatMap(({ units }) => units.map((unit) => this.lexicon.inventory.units[unit]!));
  }
}

/** A word that is copied from a text brings quotes or a stop with it. The search as typed comes first, since names have stops too. */
function withAndWithoutPunctuation<Item>(search: string, find: (words: string) => Item[]): Item[] {
  const bare = /[\p{L}\p{N}](.*[\p{L}\p{N}])?/su.exec(search)?.[0] ?? search;
  return bare === search ? find(search) : [...new Set([...find(search), ...find(bare)])];
}

function keyOf(name: string): string {
  return plainForm(name)
    .replace(/[\s_-]+/g, " ")
    .trim();
}

function entriesOf<Item extends { name: string }>(items: readonly Item[]): Entry<Item>[] {
  return items
    .map((item) => ({ item, name: keyOf(item.name) }))
    .sort((left, right) => Number(left.name > right.name) - Number(left.name < right.name));
}

/**
 * Orders the results of a search: exact names first, then `spelt` (the items that the search is an inflected
 * form of), then names that start with the search, then names that contain all its words.
 */
function ranked<Item>(entries: readonly Entry<Item>[], search: string, spelt: Item[]): Item[] {
  const key = keyOf(search);
  if (key === "") return entries.map(({ item }) => item);
  const words = key.split(" ");
  const holding = entries.filter(({ name }) => words.every((word) => name.includes(word)));
  const those = (test: (name: string) => boolean): Item[] =>
    holding.filter(({ name }) => test(name)).map(({ item }) => item);
  return [
    ...new Set([
      ...those((name) => name === key),
      ...spelt,
      ...those((name) => name.startsWith(key)),
      ...those(() => true),
    ]),
  ];
}
