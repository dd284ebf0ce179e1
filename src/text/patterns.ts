/** The words of a list that is written with spaces between them. */
export function list(words: string): string[] {
  return words.trim().split(/\s+/);
}

/** A pattern for any of some lower-case words, as they are, with a capital, or all in capitals. */
export function anyCase(words: string): string {
  const spellings = list(words).flatMap((word) => [
    word,
    word[0]!.toUpperCase() + word.slice(1),
    word.toUpperCase(),
  ]);
  return `(?:${[...new Set(spellings)].join("|")})`;
}

export function hasCapital(word: string): boolean {
  return /^\p{Lu}/u.test(word);
}

/** The match of a pattern with the flag `y` at one place in a text. */
export function matchesAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Tests whether the whole of a token matches a pattern. */
export function whole(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`, "u");
}
