// Decides whether the stop of an abbreviation ends its sentence too.
import { CLOSING, LEADING, TITLES } from "../abbreviations.js";
import { hasCapital, matchesAt } from "../patterns.js";
import { PREPOSITIONS } from "../word-lists.js";
import { hasVerbBefore, isCommon, isOpener, opensClause } from "./clauses.js";
import type { Gap } from "./gap.js";

/** A number that counts no noun, and so needs a currency before it. */
const AMOUNT =
  /\d[\d,.]{0,20}(?:\/-|[.,;)]?(?:$|[\r\n])|[.,;] | (?:lakhs?|crores?|million|billion|each|per|an?|for|on|in|to|at|from|last|this|and)\b)/y;
const NOISES =
  /^(?:Oh|Ah|Aha|Ha|Haha|Hi|Hey|Hello|Bye|Ok|Okay|Ugh|Um|Uh|Er|Hm+|Mm+|Wow|Oops|Ouch|Yay|Yep|Yup|Yeah|Nope|Nah|Meh|Lol|Huh|Amen|Gosh|Phew)$/;

export function endsAtAbbreviation(gap: Gap, stop: number, words: readonly string[]): boolean {
  const short = gap.tokens[stop]!.text.slice(0, -1);
  const [word = "", second = ""] = words;
  if (LEADING.has(short)) return false;
  // "Dr." may be a street, but "Dr. No" and "Mr. He" are people.
  if (TITLES.has(short)) return /^(?:The|It|We|They|This|There|I)$/.test(word) && /^\p{Ll}/u.test(second);
  // The "A" of "J. A. Smith" is no article, and "No. 5" is no denial.
  if (/^(?:[A-Z]|No)\.$/.test(gap.next.text) || gap.text.startsWith("I.", gap.next.start)) return false;
  if (word === "I" || isOpener(word))
    return short.length > 1 || word.length > 2 || second === "I" || !hasCapital(second);
  // A closing quote shows that the stop ends the sentence too.
  if (/^["”]$/.test(gap.tokens[gap.last]!.text)) return hasCapital(word);
  if (short === "etc") return hasCapital(word);
  return (
    (CLOSING.has(short) || /^[a-z]\.[a-z]/.test(short)) && hasVerbBefore(gap, stop) && opensClause(words, gap)
  );
}

/** Whether a short word with a capital, before a bare full stop, is used as an abbreviation though no list has it. */
export function isUnlistedAbbreviation(gap: Gap, stop: number, words: readonly string[]): boolean {
  const { text, tokens, next } = gap;
  const short = tokens[stop - 1]?.text ?? "";
  if (!/^[A-Z][a-z]{1,4}$/.test(short) || isOpener(short) || isCommon(short, gap)) return false;
  if (matchesAt(AMOUNT, text, next.start)) return short.length <= 3;
  const [word = "", second = ""] = words;
  // A title stands before a name, in a sentence that could not end yet.
  const isName =
    hasCapital(word) && word !== "I" && !isOpener(word) && (hasCapital(second) || !isCommon(word, gap));
  const earlier = tokens[stop - 2]?.text;
  const isUnfinished =
    earlier === undefined ||
    (PREPOSITIONS.has(earlier) && !hasVerbBefore(gap, stop - 1) && short.length <= 3);
  // A rank may follow another, as in "Emer. Prof.", but nothing comes before "Mr.".
  const isTitleAhead =
    TITLES.has(word) && !/^(?:Mrs?|Ms|Mx|Messrs|Dr)$/.test(word) && !opensClause(words, gap);
  return isName && (isUnfinished || isTitleAhead) && !NOISES.test(short);
}
