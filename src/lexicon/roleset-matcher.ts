import { inflect } from "./inflect.js";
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

/** How many tokens may stand between a verb and its particle, as in "she gave the old house up". */
const MAX_GAP = 7;

/** Finds the rolesets whose aliases a word spells, in any inflection. */
export class RolesetMatcher {
  readonly #entries = new Map<string, Entry[]>();

  constructor(rolesets: readonly Roleset[]) {
    for (const [roleset, { aliases }] of rolesets.entries()) {
      for (const alias of aliases) {
        const partOfSpeech = alias.at(-1)!;
        const [word, ...particles] = alias.slice(0, -2).split("_");
        for (const form of inflect(word!, partOfSpeech)) {
          const entry = this.#entryFor(form, roleset, particles);
          entry[partOfSpeech === "v" ? "asVerb" : "asNoun"] = true;
        }
      }
    }
  }

  /** The matches that begin at one token of a sentence of plain forms, in the order of the rolesets. */
  matchesAt(forms: readonly string[], first: number): RolesetMatch[] {
    return (this.#entries.get(forms[first]!) ?? []).flatMap(({ particles, ...match }) => {
      const tokens = [first];
      for (const particle of particles) {
        const from = tokens.at(-1)! + 1;
        const gap = forms.slice(from, from + 1 + (tokens.length === 1 ? MAX_GAP : 0)).indexOf(particle);
        if (gap < 0) return [];
        tokens.push(from + gap);
      }
      return { ...match, tokens };
    });
  }

  #entryFor(form: string, roleset: number, particles: string[]): Entry {
    const entries = this.#entries.get(form) ?? [];
    this.#entries.set(form, entries);
    const known = entries.find(
      (entry) => entry.roleset === roleset && `${entry.particles}` === `${particles}`,
    );
    return known ?? entries[entries.push({ roleset, particles, asVerb: false, asNoun: false }) - 1]!;
  }
}
