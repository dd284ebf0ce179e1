/** A word longer than this becomes [UNK], as in BERT's own tokeniser. */
const MAX_WORD_LENGTH = 100;

/** A token keeps this many pieces at most, so that an address or a hash does not fill a window. */
export const MAX_PIECES_PER_TOKEN = 8;

/** BERT's WordPiece (Wu et al. 2016), one token at a time, so that pieces never lose their offsets. */
export class WordPieces {
  readonly opening: number;
  readonly closing: number;
  readonly #unknown: number;
  readonly #ids = new Map<string, number>();

  /** @param vocabulary One piece a line, as in a BERT model's `vocab.txt`. */
  constructor(vocabulary: string) {
    for (const [id, piece] of vocabulary.split(/\r?\n/).entries()) this.#ids.set(piece, id);
    this.opening = this.#ids.get("[CLS]")!;
    this.closing = this.#ids.get("[SEP]")!;
    this.#unknown = this.#ids.get("[UNK]")!;
  }

  /** The pieces of a token's plain form: at least one. */
  of(form: string): number[] {
    const whole = /^[a-z]+$/.test(form) ? this.#ids.get(form) : undefined;
    if (whole !== undefined) return [whole];
    const words = form.match(/[\p{L}\p{N}]+|\S/gu) ?? [];
    const pieces = words.slice(0, MAX_PIECES_PER_TOKEN).flatMap((word) => this.#longestMatches(word));
    return pieces.length > 0 ? pieces.slice(0, MAX_PIECES_PER_TOKEN) : [this.#unknown];
  }

  /** Whether the vocabulary has some letters as a whole word. */
  hasWord(letters: string): boolean {
    return this.#ids.has(letters);
  }

  #longestMatches(word: string): number[] {
    if (word.length > MAX_WORD_LENGTH) return [this.#unknown];
    const pieces: number[] = [];
    for (let start = 0; start < word.length; ) {
      const prefix = start > 0 ? "##" : "";
      let end = word.length;
      while (end > start && !this.#ids.has(prefix + word.slice(start, end))) end--;
      if (end === start) return [this.#unknown];
      pieces.push(this.#ids.get(prefix + word.slice(start, end))!);
      start = end;
    }
    return pieces;
  }
}
