export type CoreType = "Core" | "Core-Unexpressed" | "Peripheral" | "Extra-Thematic";

export interface Role {
  name: string;
  coreType: CoreType;
  semanticTypes: string[];
}

export interface Frame {
  name: string;
  semanticTypes: string[];
  roles: Role[];
  /** Pairs of role names: the first should not be expressed without the second. */
  requires: [string, string][];
  /** Pairs of role names that should not be expressed together. */
  excludes: [string, string][];
}

/** A role with its frame. Many frames have a role of the same name, so the name alone does not identify it. */
export interface FramedRole extends Role {
  frame: Frame;
}

export interface FrameRelation {
  /** As FrameNet spells it: `Inheritance`, `Using`, `Subframe`, `See_also` and so on. */
  type: string;
  parent: string;
  child: string;
  /** Pairs of role names: the parent's, then the child's. */
  roles: [string, string][];
}

export interface Lexeme {
  lemma: string;
  /** In lower case, as in the name of a lexical unit: `v`, `n`, `a`, `prep` and so on. */
  partOfSpeech: string;
  /** Other words may stand before this one, as before "up" in "give it up". */
  gapBefore: boolean;
}

export interface LexicalUnit {
  /** FrameNet's own number. */
  id: number;
  /** The lemma and the part of speech, such as `buy.v`. Several frames may have a unit of the same name. */
  name: string;
  frame: string;
  lexemes: Lexeme[];
}

/** The names and structure of a FrameNet release, without its prose. A bundle stores it as JSON. */
export interface Inventory {
  release: string;
  frames: Frame[];
  relations: FrameRelation[];
  units: LexicalUnit[];
  /** Pairs of a lexeme (`go.v`) and its forms that no rule of spelling gives (`went`). */
  wordForms: [string, string[]][];
}

/**
 * Whether two inventories give the same numbers to their frames, and to the lexical units that both have: one's units
 * are a prefix of the other's. Both are passed between bundles by index, so only then can one lend its frames to the other.
 */
export function haveSameNumbering(one: Inventory, other: Inventory): boolean {
  const shared = Math.min(one.units.length, other.units.length);
  const namesIn = ({ frames, units }: Inventory): string =>
    JSON.stringify([
      frames.map(({ name }) => name),
      units.slice(0, shared).map(({ frame, name }) => [frame, name]),
    ]);
  return namesIn(one) === namesIn(other);
}

export function partOfSpeechOf(unit: LexicalUnit): string {
  return unit.name.slice(unit.name.lastIndexOf(".") + 1);
}

/** The name without its part of speech and its notes: `swing (into).v` gives `swing`. */
export function lemmaOf(unit: LexicalUnit): string {
  return unit.name.replace(/\.[^.]*$|\s*(\[.*?\]|\(.*?\))/g, "").trim();
}

/** The name of a frame, a role or a semantic type, for people to read. */
export function labelOf({ name }: { name: string }): string {
  return name.replaceAll("_", " ").replace(/(?<=[a-z])\d+$/, " $&");
}

export function lexemeKey({ lemma, partOfSpeech }: Lexeme): string {
  return `${lemma}.${partOfSpeech}`;
}
