// Tells a line break that its writer meant, as after a heading, from one that only wraps a paragraph.
import { LEADING, TITLES } from "../abbreviations.js";
import { WRITTEN_BREAK } from "../markup.js";
import { hasCapital, matchesAt } from "../patterns.js";
import { DANGLING, FUNCTION_WORDS, OPENERS } from "../word-lists.js";
import { isOpener, isSureVerb, opensClause, wordsAhead } from "./clauses.js";
import type { Gap } from "./gap.js";

/** No text is wrapped wider than this, so no more of a line is looked at. */
const MAX_WIDTH = 160;
/** Text is seldom wrapped narrower than this. */
const MIN_WIDTH = 36;
/** A wrapped line and the next word fill at least this share of the width, even in proportional type. */
const MIN_FILL = 0.75;

const CHARACTER_BEHIND = `(?:.(?<!${WRITTEN_BREAK}))`;
const LINES_BEHIND = new RegExp(
  String.raw`(?<=(?:(.{0,${MAX_WIDTH}})\r?\n)?(${CHARACTER_BEHIND}{0,${MAX_WIDTH}}))`,
  "y",
);
const LINES_AHEAD = new RegExp(
  String.raw`((?:(?!${WRITTEN_BREAK}).){0,${MAX_WIDTH}})(?:\r?\n(.{0,${MAX_WIDTH}}))?`,
  "y",
);

/** A heading in Markdown or a wiki, a line all in bold, a table's row, or a rule. */
const MARKED_LINE = /^(?:#{1,6} |#{2,6}\w|={2,6}.*={2,6}$|\*\*[^*]+\*\*:?$|\|.*\|$|[-=_*~]{3,}$)/;
const TIME = String.raw`[[(]?(?:[\d/.-]{6,10},? )?\d{1,2}:\d\d(?::\d\d)?(?: ?[APap][Mm])?[\])]?`;
/** The speaker of a turn, or the name of a field. */
const LABEL = new RegExp(
  String.raw`^(?:(?:${TIME}(?: -)? )?(?:[*@[]{0,2}\p{L}[\p{L}\p{N}_.'’-]{0,24}(?: [\p{L}\p{N}#][\p{L}\p{N}.'’-]{0,24}){0,2}(?: \([^()]{1,30}\)| ${TIME})?[*\]]{0,2}:\*{0,2}(?:\s|$)|<[\w-]{1,24}> )|(?=[[(])${TIME} )`,
  "u",
);
const SHOUTED = /^\P{Ll}*\p{Lu}{2}\P{Ll}*$/u;
const DASH = /^\s*[+–-][ \t]/;
const DATE = /^(?:\p{Lu}\p{Ll}+day,? )?(?:\p{Lu}\p{Ll}{2,8}\.? \d\d?,|\d\d? \p{Lu}\p{Ll}{2,8}) \d{4}$/u;
const GREETING =
  /^(?:(?:Dear|Hi|Hello|Hey|Good (?:morning|afternoon|evening))\b[^,]{0,40}|(?:\w+ )?(?:regards|wishes|thanks|sincerely|faithfully|truly|cheers)|Thank you|Best|Yours|Love),$/i;
/** Words that a name follows. */
const BEFORE_NAME =
  /^(?:Professor|Doctor|President|Minister|Senator|Governor|Judge|Justice|Captain|General|King|Queen|Sir|Lord|Lady|Saint|Miss|Mrs?|Ms|Dr|New|North|South|East|West|United|San|Los)$/;

/** Verbs that a clause follows. */
const BEFORE_CLAUSE =
  /^(?:said|says?|thinks?|thought|believe[sd]?|knows?|knew|hope[sd]?|suspect(?:s|ed)|heard)$/;

/** Whether a sentence ends at a lone line break that no stop comes before. */
export function endsAtLine(gap: Gap): boolean {
  const { text, tokens, last, next } = gap;
  const { end, text: lastWord } = tokens[last]!;
  const [, earlier = "", above = ""] = matchesAt(LINES_BEHIND, text, end)!;
  const [, below = "", later = ""] = matchesAt(LINES_AHEAD, text, next.start)!;
  const [line, nextLine] = [above.trim(), below.trim()];
  if (MARKED_LINE.test(line)) return !/^[-=]{3,}$/.test(nextLine);
  // A line of "=" or "-" underlines the heading above it.
  if (MARKED_LINE.test(nextLine)) return !/^[-=]{3,}$/.test(nextLine);
  if (GREETING.test(line)) return true;

  const words = wordsAhead(gap);
  const [word = ""] = words;
  const width = Math.max(earlier.length, below.length, later.length);
  const filled = above.length + 1 + nextLine.search(/\s|$/);
  const isUnwrapped = Math.max(width, above.length) === MAX_WIDTH;
  const hasWrapped = tokens[0]!.start < end - above.length;
  const isShort = isUnwrapped || filled < MIN_FILL * width || (filled < MIN_WIDTH && !hasWrapped);
  // A dash that a full line comes before may be within its sentence.
  if (DASH.test(nextLine)) {
    const isInList = DASH.test(later) || DASH.test(text.slice(tokens[0]!.start, tokens[0]!.start + 2));
    return isShort || isInList || /^[:;.!?]$/.test(lastWord) || hasCapital(word);
  }
  const abbreviation = lastWord.endsWith(".") ? lastWord.slice(0, -1) : "";
  const isDangling =
    (DANGLING.has(lastWord.toLowerCase()) && lastWord !== "A") ||
    /^[,&(/“‘-]$/.test(lastWord) ||
    TITLES.has(abbreviation) ||
    LEADING.has(abbreviation);
  if (LABEL.test(nextLine)) {
    if (LABEL.test(line) || LABEL.test(text.slice(tokens[0]!.start, tokens[0]!.start + MAX_WIDTH)))
      return true;
    if (!isDangling && !/^\p{Ll}/u.test(nextLine) && (isShort || LABEL.test(later))) return true;
  }
  const isWholeLine = !hasWrapped && tokens[0]!.start <= end - line.length + 2;
  const opensSentence = isOpener(word) && /^\p{Ll}/u.test(words[1] ?? "");
  if (isDangling) return isShort && opensSentence && /^\p{L}+$/u.test(lastWord);
  // A newswire's headline is all in capitals, and may be as wide as the story under it.
  const isShouted = isWholeLine && last >= 2 && SHOUTED.test(line);
  if (isShouted && /^\P{L}*\p{Lu}/u.test(nextLine) && /\p{Ll}/u.test(`${nextLine} ${later}`)) return true;
  const isDate = last < 8 && DATE.test(text.slice(tokens[0]!.start, end));
  if ((isDate && hasCapital(word)) || (isWholeLine && DATE.test(nextLine))) return true;
  if (/^\p{Ll}/u.test(word)) return isWholeLine && isBareList([earlier, line, nextLine, later]);
  if (word === "") return false;
  // Capitals say nothing where both lines are all in capitals.
  if (!/\p{Ll}/u.test(line + nextLine)) return isWholeLine && isShort;
  if (opensSentence || (isOpener(word) && isShort)) return true;
  if (BEFORE_NAME.test(lastWord)) return false;
  // The first line of a newswire's story is short, since its dateline has been cut out.
  if (SHOUTED.test(earlier) && /^ /.test(above) && !/^By /i.test(line)) return false;
  if (isWholeLine && isTitleCase(line)) return isShort || opensClause(words, gap);
  if (!isShort) return false;
  if (LABEL.test(line) || lastWord === ":") return true;
  // Beside lines that are long enough to show the width, a short one was ended on purpose.
  if (width >= 2 * MIN_WIDTH || isUnwrapped) return true;
  if (!isWholeLine || !hasCapital(word)) return false;
  if (BEFORE_CLAUSE.test(lastWord)) return false;
  // A headline leaves out the articles and pronouns that prose has, and seldom ends in a verb that wants an object.
  const isProse = OPENERS.has(tokens[0]!.text.toLowerCase()) || / (?:an?|the) /.test(line);
  if (isProse) return opensClause(words, gap) && !hasCapital(lastWord);
  return !isSureVerb(lastWord) || opensClause(words, gap);
}

function isTitleCase(line: string): boolean {
  const words = line.match(/\p{L}[\p{L}'’]*/gu) ?? [];
  return (
    words.length > 0 &&
    words.every((word) => hasCapital(word) || FUNCTION_WORDS.has(word)) &&
    hasCapital(words.at(-1)!)
  );
}

/** Whether three or more lines are each a few words that stand alone, with no stop, verb or pronoun. */
function isBareList(lines: readonly string[]): boolean {
  const items = lines
    .filter((line) => line.trim() !== "")
    .map((line) => line.trim().toLowerCase().split(/\s+/));
  const standsAlone = (words: string[]): boolean =>
    words.length <= 4 &&
    !DANGLING.has(words.at(-1)!) &&
    !/^(?:and|or|but|of|to|that)$/.test(words[0]!) &&
    !words.some((word) => isSureVerb(word) || /^(?:i|we|he|she|it|they|the)$|[.!?]$/.test(word));
  return items.length > 2 && items.every(standsAlone);
}
