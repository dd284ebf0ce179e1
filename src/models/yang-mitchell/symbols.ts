/** Numbers the labels that a network embeds. Number 0 stands for any that training did not see. */
export class Symbols {
  readonly #numbers = new Map<string, number>();
  readonly #isOpen: boolean;

  /** Given `known`, the numbering is fixed. Without it, each new label gets the next number. */
  constructor(known?: readonly string[]) {
    for (const label of known ?? [""]) this.#numbers.set(label, this.#numbers.size);
    this.#isOpen = known === undefined;
  }

  of(label: string): number {
    if (this.#isOpen && !this.#numbers.has(label)) this.#numbers.set(label, this.#numbers.size);
    return this.#numbers.get(label) ?? 0;
  }

  /** A copy with the numbering fixed, for data that training must not learn labels from. */
  closed(): Symbols {
    return new Symbols(this.list);
  }

  get list(): string[] {
    return [...this.#numbers.keys()];
  }
}
