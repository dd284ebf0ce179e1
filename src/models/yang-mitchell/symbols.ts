/** Numbers the labels that a network embeds. Number 0 stands for any that training did not see. */
export class Symbols {
  readonly #numbers = new Map<string, number>();
  readonly #isOpen: boolean;

  /** Without a list, it takes in each new label. */
  constructor(known?: readonly string[]) {
    for (const label of known ?? [""]) this.#numbers.set(label, this.#numbers.size);
    this.#isOpen = known === undefined;
  }

  of(label: string): number {
    if (this.#isOpen && !this.#numbers.has(label)) this.#numbers.set(label, this.#numbers.size);
    return this.#numbers.get(label) ?? 0;
  }

  /** The same numbers, taking in no more. */
  closed(): Symbols {
    return new Symbols(this.list);
  }

  get list(): string[] {
    return [...this.#numbers.keys()];
  }
}
