// The patterns of "n't", "'s" and their kin, however their apostrophe was typed, garbled or left out.
import { ESCAPED_APOSTROPHE } from "./escapes.js";
import { anyCase } from "./patterns.js";

const WORD_ENDS = String.raw`(?![\p{L}\p{M}\p{N}\u00AD])`;

export const APOSTROPHE = "['’ʼ]";
const ANY_APOSTROPHE = String.raw`(?:['’ʼ‘´\x60′＇\x92\uFFFD]|${ESCAPED_APOSTROPHE})`;

export const NEGATION = `[nN]${ANY_APOSTROPHE}[tT]${WORD_ENDS}`;
export const CLITIC = `${ANY_APOSTROPHE}(?:[sSdDmM]|re|RE|ve|VE|ll|LL)${WORD_ENDS}`;

/** What is left of an auxiliary before "n't". */
const AUXILIARY = anyCase(
  "do does did is are was were has have had could would should must need might ai ca wo sha",
);

/** Spellings that are a negation only after an auxiliary: "didnt", "didn 't", "didn t", "didn?t", "did'nt". */
const LOOSE_NEGATION = `(?:${["nt", "NT"]
  .map(([n, t]) => `${n} ?(?:${ANY_APOSTROPHE}|''|[?;"”])? ?${t}|${ANY_APOSTROPHE}${n}${t}`)
  .join("|")})${WORD_ENDS}(?!-)`;

/** "Wont" and "cant" are nouns in "as is his wont" and "the cant of the deck". */
const NOUN = String.raw`(?<=\b${anyCase("the a his her my our their its of")} )(?:wont|cant)|(?:wont|cant) (?:to|of)\b`;

/** The first half of a contraction that the usual rule for words would not cut. */
export const HOST = [
  `(?!${NOUN})${AUXILIARY}(?=${LOOSE_NEGATION})`,
  `${anyCase("can")}(?=(?:not|NOT)${WORD_ENDS})`,
  ...[
    ["[Ii]", "m|ve"],
    [anyCase("you they"), "re|ve|ll"],
    [anyCase("we would could should"), "ve"],
    [anyCase("that what there he she"), "s"],
  ].map(([host, clitics]) => `${host}(?=(?:${clitics})${WORD_ENDS})`),
].join("|");

export const SECOND_HALF = `${NEGATION}|${CLITIC}|(?=[nN]|${ANY_APOSTROPHE})(?<=${AUXILIARY})${LOOSE_NEGATION}`;

const WHOLE_NEGATION = new RegExp(`^(?:${NEGATION}|${LOOSE_NEGATION})$`, "u");
const WHOLE_AUXILIARY = new RegExp(`^${AUXILIARY}$`, "u");
const WHOLE_CLITIC = new RegExp(`^${CLITIC}$`, "u");

/** The usual spelling of a token that is the second half of a contraction. Any other token gives undefined. */
export function mendedContraction(token: string, previous: string, isAttached: boolean): string | undefined {
  if (/^(?:[nN]['’][tT]|['’]\w\w?)$/.test(token) && token !== "'nt") return token;
  if (WHOLE_AUXILIARY.test(previous) && WHOLE_NEGATION.test(token))
    return token.endsWith("T") ? "N'T" : "n't";
  if (WHOLE_CLITIC.test(token)) return `'${/(?:[sdm]|re|ve|ll)$/i.exec(token)![0]}`;
  const isBare = isAttached && /^(?:s|m|re|ve|ll)$/.test(token) && /^[A-Za-z]{1,6}$/.test(previous);
  return isBare ? `'${token}` : undefined;
}
