import { type Input, UnreadRecord } from "../parser/input.js";
import { Tally } from "./tally.js";

/** How many records get a note of their own. */
const MAX_NAMED = 10;

export interface EmptyOptions {
  /** Leaves out the records that have no text. */
  skipEmpty?: boolean | undefined;
  onNote?: ((message: string) => void) | undefined;
}

/** Tells of records with no text. A row of units or of totals is one, and would count in sums of its fields. */
export class EmptyRecords {
  #named = 0;
  readonly #others = new Tally("records");

  constructor(private readonly options: EmptyOptions) {}

  /** Whether a record is to be kept. */
  admits(record: Input, place: string): boolean {
    const { skipEmpty, onNote } = this.options;
    const text: unknown = typeof record === "string" ? record : record?.text;
    // The parser refuses a text of null, which is what pandas writes for an empty cell.
    const isEmpty = typeof text === "string" ? text.trim() === "" : text === null && skipEmpty;
    if (!isEmpty || record instanceof UnreadRecord) return true;
    if (this.#named++ >= MAX_NAMED) this.#others.add(() => `${place} has no text either`);
    else if (skipEmpty) onNote?.(`${place} has no text, and is left out.`);
    else onNote?.(`${place} has no text. It is kept, with no sentences, unless you give --skip-empty.`);
    return !skipEmpty;
  }

  /** Tells of those that were not named. */
  end(): void {
    const { skipEmpty, onNote } = this.options;
    this.#others.report(onNote, skipEmpty ? "They are left out." : "They are kept.");
  }
}
