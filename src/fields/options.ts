import type { DateOrder } from "./dates.js";
import type { DecimalMark } from "./numbers.js";

/** How the columns of a table, or the keys of JSON records, are read. Names match in any case. */
export interface FieldOptions {
  /** By default `text`. Several are joined, with a blank line between them. */
  textField?: string | readonly string[] | undefined;
  /** By default `id`, if there is one. */
  idField?: string | undefined;
  /** These must hold dates. Other columns are dates if all their values plainly are. */
  dateFields?: readonly string[] | undefined;
  /** These must hold numbers, however those are spelt. */
  numberFields?: readonly string[] | undefined;
  /** These stay text, whatever they look like. */
  stringFields?: readonly string[] | undefined;
  dateOrder?: DateOrder | undefined;
  decimalMark?: DecimalMark | undefined;
  /** By default, whichever of comma, semicolon, tab and bar the header shows. */
  delimiter?: string | undefined;
  /** A workbook's sheet, by name or by number from 1. By default the first that has the text's column. */
  sheet?: string | number | undefined;
  /** Called with a note for the user about anything that was skipped, renamed or left untyped. */
  onNote?: ((message: string) => void) | undefined;
}

export function textFieldsOf({ textField = [] }: Pick<FieldOptions, "textField">): string[] {
  const names = [textField].flat();
  return names.length > 0 ? names : ["text"];
}

/** Makes one text of several fields. A blank line ends a sentence, so a title does not run into its body. */
export function joinTexts(texts: readonly string[]): string {
  return texts.length === 1 ? texts[0]! : texts.filter((text) => text.trim() !== "").join("\n\n");
}

/** A field's name, normalised so that case, spaces and underscores make no difference. */
export function fieldKey(name: string): string {
  return name
    .normalize()
    .replace(/[\s_]+/g, " ")
    .trim()
    .toLowerCase();
}

export function isNamedIn(names: readonly string[] | undefined, name: string): boolean {
  return names?.some((other) => fieldKey(other) === fieldKey(name)) ?? false;
}

/** Finds a field among a file's names, however it is cased or spaced, and gives it as the file spells it. */
export function findField(names: readonly string[], wanted: string): string | undefined {
  return names.includes(wanted) ? wanted : names.find((name) => fieldKey(name) === fieldKey(wanted));
}

const MAX_QUOTED_LENGTH = 40;

/** A user's value, fit for a message. */
export function quoted(text: string): string {
  return `"${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text}"`;
}

/** The keys of a record that the parser reads, and that no metadata may have. */
const RESERVED = ["id", "text", "tokens", "targets", "pageSpans"];

/** Makes the names of metadata unique. One that is reserved or already used gets a number, as in `note_2`. */
export function distinctNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  const nextNumbers = new Map<string, number>();
  return names.map((name) => {
    let free = name;
    let number = nextNumbers.get(fieldKey(name)) ?? 2;
    while (RESERVED.includes(free) || taken.has(fieldKey(free))) free = `${name}_${number++}`;
    nextNumbers.set(fieldKey(name), number);
    taken.add(fieldKey(free));
    return free;
  });
}
