import { wordingOf } from "./wording.js";

/** Shorter wordings, such as "thank you", turn up inside unrelated sentences. They match only when equal. */
const MIN_CONTAINED_LENGTH = 20;

/** Dev and test sentences, against which every training sentence is checked. */
export class HeldOut {
  readonly #wordings = new Set<string>();
  /** The long wordings, by their first letters. */
  readonly #byOpening = new Map<string, string[]>();
  /** The long wordings, by each run of letters that they have. */
  readonly #byRun = new Map<string, string[]>();

  constructor(texts: Iterable<string> = []) {
    this.add(texts);
  }

  add(texts: Iterable<string>): void {
    for (const text of texts) {
      const wording = wordingOf(text);
      if (this.#wordings.has(wording)) continue;
      this.#wordings.add(wording);
      for (let start = 0; start + MIN_CONTAINED_LENGTH <= wording.length; start++) {
        const run = runAt(wording, start);
        for (const index of start === 0 ? [this.#byOpening, this.#byRun] : [this.#byRun])
          if (!index.get(run)?.push(wording)) index.set(run, [wording]);
      }
    }
  }

  /** Whether a text has the wording of a held-out sentence, contains one, or is contained in one. */
  has(text: string): boolean {
    const wording = wordingOf(text);
    if (this.#wordings.has(wording)) return true;
    if (this.#byRun.get(runAt(wording, 0))?.some((other) => other.includes(wording))) return true;
    for (let start = 0; start + MIN_CONTAINED_LENGTH <= wording.length; start++) {
      if (this.#byOpening.get(runAt(wording, start))?.some((other) => wording.startsWith(other, start)))
        return true;
    }
    return false;
  }
}

function runAt(wording: string, start: number): string {
  return wording.slice(start, start + MIN_CONTAINED_LENGTH);
}
