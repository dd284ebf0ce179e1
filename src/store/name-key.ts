import { COMPANY_SUFFIXES, SURE_TITLES } from "../references/name-words.js";

const COMPANY_SUFFIX = new RegExp(
  String.raw`(?<=[\p{L}\p{N}.,])(?:[\s,]+(?:(?:&|and)\s+)?(?:${[...COMPANY_SUFFIXES].join("|")})){1,3}$`,
  "u",
);

/** Punctuation and spaces, but for signs that are part of a name or a number: "C#", "4.5%". */
const IGNORED = /(?!(?<=\d)[.,/-]\d)(?![#%])[\p{P}\s]/gu;

/**
 * What all the spellings of a name share. It leaves out case, punctuation, spaces and a company's suffix, so
 * "Wal-Mart Inc." and "Walmart" have one key.
 */
export function nameKey(name: string): string {
  const lower = name.normalize().toLowerCase().replace(/\s+/g, " ").trim();
  const bare = lower.replace(/(?<!\d)\.|\.(?!\d)/g, "").replace(COMPANY_SUFFIX, "");
  return bare.replace(IGNORED, "") || lower;
}

/** A name as people type it, without the article or title that a stored name leaves out: "the government", "Mr. Varga". */
export function bareName(typed: string, titles: ReadonlySet<string> = SURE_TITLES): string {
  const words = typed.trim().split(/\s+/);
  const isLeading = (word: string): boolean =>
    /^(the|an?)$/.test(word) || titles.has(word.replace(/\.$/, ""));
  // The last word always stays, since `findIndex` then gives -1.
  return words.slice(words.findIndex((word) => !isLeading(word.toLowerCase()))).join(" ");
}

/** The keys under which a typed name may be stored. */
export function typedKeys(typed: string): string[] {
  return [nameKey(typed), nameKey(bareName(typed))];
}
