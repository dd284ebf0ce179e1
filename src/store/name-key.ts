import { COMPANY_SUFFIXES } from "../references/name-words.js";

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
