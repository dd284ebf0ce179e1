import { plainForm } from "../text/plain-form.js";
import { tokenize } from "../text/tokenize.js";
import { inflect } from "./inflect.js";
import { type Inventory, type LexicalUnit, lexemeKey, partOfSpeechOf } from "./inventory.js";
import { lookUpWord } from "./prefixed-words.js";

/** Some tokens of a sentence, and the lexical units (by place in the inventory) that they may spell. */
export interface UnitMatch {
  tokens: number[];
  units: number[];
}

/** One token of a lexical unit: the forms that it may take, and whether other words may come before it. */
interface Slot {
  forms: Set<string>;
  gapBefore: boolean;
}

/** How many tokens may stand inside a gapped target. */
const MAX_GAP = 4;

const PARTICLES = new Set("up down in out on off over away back apart around together aside".split(" "));

/** Finds where a sentence spells a lexical unit, in any inflection, with or without a gap. */
export class UnitMatcher {
  readonly #slots: Slot[][];
  readonly #unitsByFirstForm = new Map<string, number[]>();

  constructor(inventory: Inventory) {
    const wordForms = new Map(inventory.wordForms);
    this.#slots = inventory.units.map((unit) => slotsOf(unit, wordForms));
    for (const [unit, slots] of this.#slots.entries()) {
      for (const form of slots[0]?.forms ?? []) {
        const units = this.#unitsByFirstForm.get(form);
        if (units) units.push(unit);
        else this.#unitsByFirstForm.set(form, [unit]);
      }
    }
  }

  /** Every match in a sentence of plain forms, by first token. Matches may overlap. */
  matches(forms: readonly string[]): UnitMatch[] {
    const matches: UnitMatch[] = [];
    for (let first = 0; first < forms.length; first++) {
      const own: UnitMatch[] = [];
      for (const unit of lookUpWord(this.#unitsByFirstForm, forms[first]!) ?? []) {
        const tokens = follow(this.#slots[unit]!, forms, first);
        if (!tokens) continue;
        const match = own.find(
          (other) =>
            other.tokens.length === tokens.length &&
            other.tokens.every((token, place) => token === tokens[place]),
        );
        if (match) match.units.push(unit);
        else own.push({ tokens, units: [unit] });
      }
      for (const match of own) matches.push(match);
    }
    return matches;
  }

  /**
   * The lexical units that a given target may be. If its tokens spell none as a whole, those of its longest
   * matching parts.
   */
  unitsOf(forms: readonly string[], tokens: readonly number[]): number[] {
    const matches = this.matches(tokens.map((token) => forms[token]!));
    const longest = Math.max(...matches.map((match) => match.tokens.length));
    return [...new Set(matches.flatMap((match) => (match.tokens.length === longest ? match.units : [])))];
  }
}

function slotsOf(unit: LexicalUnit, wordForms: ReadonlyMap<string, string[]>): Slot[] {
  const isVerb = partOfSpeechOf(unit) === "v";
  const slots = unit.lexemes.flatMap((lexeme, place) => {
    const isPlain = /^[a-z]+$/.test(lexeme.lemma);
    const words = isPlain ? [lexeme.lemma] : tokenize(lexeme.lemma).map((token) => plainForm(token.text));
    const isParticle = isVerb && place === 1 && PARTICLES.has(lexeme.lemma);
    return words.map((word, index) => {
      const forms = index === words.length - 1 ? inflect(word, lexeme.partOfSpeech) : new Set([word]);
      if (words.length === 1) for (const form of wordForms.get(lexemeKey(lexeme)) ?? []) forms.add(form);
      return { forms, gapBefore: index === 0 && (lexeme.gapBefore || isParticle) };
    });
  });
  // A unit also matches by its own name, where that differs from its lexeme: "thousand.num" has the lexeme
  // "1000".
  const named = /^[a-z]+(?=( \[.*\])?\.)/.exec(unit.name)?.[0];
  if (named && slots.length === 1 && !slots[0]!.forms.has(named)) {
    for (const form of inflect(named, partOfSpeechOf(unit))) slots[0]!.forms.add(form);
  }
  return slots;
}

/**
 * Matches a unit's slots against a sentence from token `first`, and gives the tokens if all match. A gap may
 * not contain punctuation. A hyphen between two slots becomes part of the match.
 */
function follow(slots: readonly Slot[], forms: readonly string[], first: number): number[] | undefined {
  const tokens = [first];
  for (let place = 1; place < slots.length; place++) {
    const slot = slots[place]!;
    let next = tokens.at(-1)! + 1;
    if (forms[next] === "-" && !slot.forms.has("-")) tokens.push(next++);
    const last = next + (slot.gapBefore ? MAX_GAP : 0);
    while (next < last && !slot.forms.has(forms[next]!) && /[\p{L}\p{N}]/u.test(forms[next] ?? "")) next++;
    if (!slot.forms.has(forms[next]!)) return undefined;
    tokens.push(next);
  }
  return tokens;
}
