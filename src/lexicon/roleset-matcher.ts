import { inflect } from "./inflect.js";
import { irregularForms } from "./irregular-forms.js";
import { lookUpWord } from "./prefixed-words.js";
import type { Roleset } from "./rolesets.js";

/** A roleset that a word of a sentence may have. */
export interface RolesetMatch {
  /** Its place among the rolesets. */
  roleset: number;
  /** The word itself, and then any particle. */
  tokens: number[];
  asVerb: boolean;
  asNoun: boolean;
}

interface Entry extends Omit<RolesetMatch, "tokens"> {
  particles: string[];
}

interface Alias {
  roleset: number;
  word: string;
  particles: string[];
  partOfSpeech: string;
}

/** How many tokens may stand between a verb and its particle, as in "she gave the old house up". */
const MAX_GAP = 7;

/** Finds the rolesets whose aliases a word spells, in any inflection. */
export class RolesetMatcher {
  readonly #entries = new Map<string, Entry[]>();
  /**
   * The aliases that may have a form with each initial, until such a form is looked up. Inflecting all of them at
   * the start would delay the first result by a tenth of a second.
   */
  readonly #waiting = new Map<string, Alias[]>();
  readonly #table = { get: (form: string) => this.#entriesOf(form) };

  constructor(rolesets: readonly Roleset[]) {
    for (const [roleset, { aliases }] of rolesets.entries()) {
      for (const name of aliases) {
        const words = name.slice(0, -2).split("_");
        const alias = { roleset, word: words.shift()!, particles: words, partOfSpeech: name.at(-1)! };
        // An irregular form may have another initial, as "went" does. Listing an alias twice does no harm.
        for (const form of irregularForms(alias.word, alias.partOfSpeech).concat(alias.word))
          if (!this.#waiting.get(form[0]!)?.push(alias)) this.#waiting.set(form[0]!, [alias]);
      }
    }
  }

  /** The matches that begin at one token of a sentence of plain forms, in the order of the rolesets. */
  matchesAt(forms: readonly string[], first: number): RolesetMatch[] {
    const matches: RolesetMatch[] = [];
    for (const { roleset, particles, asVerb, asNoun } of lookUpWord(this.#table, forms[first]!) ?? []) {
      const tokens = withParticles(forms, first, particles);
      if (tokens) matches.push({ roleset, tokens, asVerb, asNoun });
    }
    return matches;
  }

  #entriesOf(form: string): Entry[] | undefined {
    const initial = form[0]!;
    for (const { roleset, word, particles, partOfSpeech } of this.#waiting.get(initial) ?? [])
      for (const own of inflect(word, partOfSpeech))
        if (own[0] === initial)
          this.#entryFor(own, roleset, particles)[partOfSpeech === "v" ? "asVerb" : "asNoun"] = true;
    this.#waiting.delete(initial);
    return this.#entries.get(form);
  }

  #entryFor(form: string, roleset: number, particles: string[]): Entry {
    const entries = this.#entries.get(form);
    const known = entries?.find(
      (entry) => entry.roleset === roleset && `${entry.particles}` === `${particles}`,
    );
    if (known) return known;
    const entry = { roleset, particles, asVerb: false, asNoun: false };
    if (!entries?.push(entry)) this.#entries.set(form, [entry]);
    return entry;
  }
}

/** A word and the tokens of its particles, if the sentence has them all. */
function withParticles(forms: readonly string[], first: number, particles: string[]): number[] | undefined {
  const tokens = [first];
  for (const particle of particles) {
    const from = tokens.at(-1)! + 1;
    const place = forms.indexOf(particle, from);
    if (place < 0 || place - from > (tokens.length === 1 ? MAX_GAP : 0)) return undefined;
    tokens.push(place);
  }
  return tokens;
}
