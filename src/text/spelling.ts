import { plainForm } from "./plain-form.js";
import type { Offsets } from "./span.js";

const UNIT = /\S\p{M}{0,32}/gu;

/** Bounds the search where many unknown words stand together. Real sentences take about one step a token. */
const STEPS_PER_TOKEN = 200;

/**
 * The Penn Treebank's escapes. Characters are folded to these and not back, so that each character can be
 * folded without looking at its neighbours.
 */
const PENN: Record<string, string> = {
  '"': "''",
  "(": "-lrb-",
  ")": "-rrb-",
  "[": "-lsb-",
  "]": "-rsb-",
  "{": "-lcb-",
  "}": "-rcb-",
};

/** Folds one character to a form that is the same however a tokeniser cased, quoted or escaped it. */
function fold(unit: string): string {
  return plainForm(unit)
    .replace("ς", "σ")
    .replace(/[\s\p{Cc}\uFFFD\\"()[\]{}]/gu, (character) => PENN[character] ?? "");
}

/**
 * A text with every character folded and no white space, so that two tokenisations of the same words compare
 * equal.
 */
export function spellingOf(text: string): string {
  return text.replace(UNIT, fold).replace(/\s/g, "");
}

/** A matched token's offsets in the spelling, linked to the token before it. */
interface Found extends Offsets {
  before: Found | undefined;
}

/** A state of the search: `count` tokens have been matched, up to offset `at` in the spelling. */
interface Step {
  count: number;
  at: number;
  spareWords: number;
  last?: Found;
}

/** A text, in which to find the tokens that another program made of it. */
export class SpeltText {
  readonly spelling: string;
  /** For each code unit of the spelling, where in the text it comes from. */
  readonly #sources: Offsets[] = [];

  constructor(text: string) {
    this.spelling = spellingOf(text);
    for (const { index, 0: unit } of text.matchAll(UNIT)) {
      const source = { start: index, end: index + unit.length };
      for (let count = fold(unit).length; count > 0; count--) this.#sources.push(source);
    }
  }

  /**
   * Where each token lies, if together they spell the whole text.
   *
   * @param tokens Their spellings. Null is an unknown word: some characters with no white space between them.
   * @param spareWords How many of the text's words the tokens may lack.
   */
  locate(tokens: readonly (string | null)[], spareWords = 0): Offsets[] | undefined {
    const untried: Step[] = [{ count: 0, at: 0, spareWords }];
    for (let steps = STEPS_PER_TOKEN * (tokens.length + 1); steps > 0 && untried.length > 0; steps--) {
      const step = untried.pop()!;
      const { count, at } = step;
      if (count === tokens.length && at === this.spelling.length) {
        const places: Offsets[] = [];
        for (let token = step.last; token; token = token.before) places.push(this.#stretch(token));
        return places.reverse();
      }
      if (step.spareWords > 0 && at < this.spelling.length && this.#startsWord(at))
        untried.push({ ...step, at: this.#endsOf(null, at).at(-1)!, spareWords: step.spareWords - 1 });
      for (const end of count < tokens.length ? this.#endsOf(tokens[count] ?? null, at) : [])
        untried.push({ ...step, count: count + 1, at: end, last: { start: at, end, before: step.last } });
    }
    return undefined;
  }

  #startsWord(at: number): boolean {
    return at === 0 || (this.#sources[at]?.start ?? 0) > this.#sources[at - 1]!.end;
  }

  /** Where a token that begins here may end, the likeliest last. */
  #endsOf(token: string | null, start: number): number[] {
    if (token !== null) return this.spelling.startsWith(token, start) ? [start + token.length] : [];
    const ends: number[] = [];
    for (let end = start + 1; end <= this.spelling.length && ends.length < STEPS_PER_TOKEN; end++) {
      ends.push(end);
      if (this.#startsWord(end)) break;
    }
    return ends;
  }

  #stretch({ start, end }: Offsets): Offsets {
    const last = this.#sources[end - 1]?.end ?? 0;
    return { start: start < end ? this.#sources[start]!.start : last, end: last };
  }
}
