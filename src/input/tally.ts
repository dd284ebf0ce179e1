/** Counts the cases of something that is worth one note, and remembers the first. */
export class Tally {
  #first = "";
  #count = 0;

  /** @param things What is counted, such as "rows". */
  constructor(private readonly things: string) {}

  /** @param describe Says what happened and where, without a full stop. */
  add(describe: () => string): void {
    if (this.#count++ === 0) this.#first = describe();
  }

  /** Makes the note, if there was any case. */
  report(onNote: ((message: string) => void) | undefined, outcome: string): void {
    if (this.#count > 0) onNote?.(`${this.#first} (such ${this.things}: ${this.#count}). ${outcome}`);
  }
}
