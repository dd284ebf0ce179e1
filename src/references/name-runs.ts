// Finds the runs of tokens that spell proper names. Capitals are a surer guide than the tree, which often cuts a
// long name in two, so the tree and the tags decide only where capitals say nothing, as in a headline.
import type { SentenceTree } from "../parser/sentence-tree.js";
import { matchesAt } from "../text/patterns.js";
import type { Offsets } from "../text/span.js";
import { TICKER } from "../text/tickers.js";
import {
  FIELDS_OF_WORK,
  isCapitalised,
  isCompanySuffix,
  ORGANIZATION_NOUNS,
  PARTICLES,
  PUBLIC_BODIES,
  plainWord,
  WEEKDAYS,
} from "./name-words.js";
import { isHyphenAt } from "./phrases.js";

/** A name with any title before it. `reach` is past the ticker that may follow it: "Alder Corp <ALD>". */
export interface NameRun extends Offsets {
  reach: number;
}

const CONTENT_TAGS = /^(NOUN|ADJ|VERB|NUM|X|ADV|INTJ)$/;
const MAX_NAME_TOKENS = 12;

export function nameRunsOf(tree: SentenceTree): NameRun[] {
  const { tokens } = tree;
  const hasProse = tokens.some(({ text, tag }) => /^(NOUN|VERB|AUX|ADJ)$/.test(tag) && /^\p{Ll}/u.test(text));
  const isShouted = (token: number): boolean => /^\P{Ll}*\p{Lu}{2}\P{Ll}*$/u.test(tokens[token]?.text ?? "");
  const isInHeadline = (token: number): boolean =>
    !hasProse || (isShouted(token) && (isShouted(token - 1) || isShouted(token + 1)));
  const first = tokens.findIndex(({ tag }) => tag !== "PUNCT");
  const isWord = (token: number): boolean => {
    const word = tokens[token];
    if (!word || !/[\p{L}\p{N}]/u.test(word.text)) return false;
    if (word.tag === "PROPN" || tickerEnd(tree, token + 1) > token + 1) return true;
    if (!isCapitalised(word.text) || !CONTENT_TAGS.test(word.tag)) return false;
    const opens = token === first || /^["“‘:]$/.test(tokens[token - 1]!.text);
    if (!opens && !isInHeadline(token)) return true;
    return (
      /^(amod|compound|flat)$/.test(word.relation) &&
      word.tag !== "VERB" &&
      tokens[word.head!]!.tag === "PROPN"
    );
  };
  /** The next word of the name whose last word so far is `last`. */
  const nextOf = (last: number): number | undefined => {
    const [text, following] = [tokens[last + 1]?.text ?? "", tokens[last + 2]?.text ?? ""];
    if (isCompanySuffix(text)) return last + 1;
    // The suffixes of "Denver, CO", "Reno, NV" and "Calgary, AB" are their states.
    if (text === "," && /^(CO|NV|AB)\.?$/.test(following) && !isShouted(last)) return undefined;
    if (/^(,|&|and|['’]s|Holdings?|Group|International|USA)$/.test(text) && isCompanySuffix(following))
      return last + 2;
    if (
      isCompanySuffix(tokens[last]!.text) ||
      WEEKDAYS.has(tree.lemmas[last]!) ||
      WEEKDAYS.has(text.toLowerCase())
    )
      return undefined;
    if (isHyphenAt(tree, last + 1))
      return isWord(last + 2) || tokens[last + 2]!.relation === "flat" ? last + 2 : undefined;
    if (isWord(last + 1) || (/^\d+$/.test(text) && tokens[last + 1]!.head === last)) {
      const endsHeadline = isShouted(last) && isShouted(last - 1) && !isShouted(last + 1);
      return endsHeadline || areTwoPhrases(tree, last, last + 1) ? undefined : last + 1;
    }
    return PARTICLES.has(text) && isWord(last + 2) ? last + 2 : undefined;
  };

  const runs: NameRun[] = [];
  for (let start = 0; start < tokens.length; start++) {
    let end = bracketedEnd(tree, start);
    if (end === undefined) {
      if (!isWord(start)) continue;
      let last = start;
      for (let next = nextOf(last); next !== undefined && next < start + MAX_NAME_TOKENS; next = nextOf(last))
        last = next;
      end = last + 1;
      const own = tokens.slice(start, end);
      const isName =
        own.some(({ tag, text }) => tag === "PROPN" || isCompanySuffix(text)) ||
        tickerEnd(tree, end) > end ||
        (own.length > 1 && tokens[last]!.tag === "NOUN");
      const bodyEnd = publicBodyEnd(tree, end);
      if (bodyEnd !== undefined) end = bodyEnd;
      else if (!isName || own.every(({ text }) => isCompanySuffix(text))) continue;
    }
    const previous = runs.at(-1);
    const run = { start, end, reach: tickerEnd(tree, end) };
    if (previous && isOneName(tree, previous, run)) Object.assign(previous, { end, reach: run.reach });
    else runs.push(run);
    start = run.reach - 1;
  }
  return runs;
}

/** Whether its form alone shows a name to be a company's: by a suffix, a ticker or a newswire's brackets. */
export function isCompanyRun({ tokens }: SentenceTree, { start, end, reach }: NameRun): boolean {
  return reach > end || isCompanySuffix(tokens[end - 1]!.text) || tokens[start - 1]?.text === "<";
}

/** Whether two names only stand side by side, as in "gave Anna Peter's map" and "In Leeds Tom left". */
function areTwoPhrases(tree: SentenceTree, left: number, right: number): boolean {
  const [first, second] = [left, right].map((word) => phraseHeadOf(tree, word)) as [number, number];
  if (first === second) return false;
  const [own, other] = [tree.relationOf(first), tree.tokens[second]!.relation];
  return (
    own === "iobj" ||
    (other.startsWith("nsubj") && own !== "nsubj" && own !== "appos") ||
    (other === "nmod:poss" && own === "obj")
  );
}

function phraseHeadOf(tree: SentenceTree, word: number): number {
  // The "Loan" of "Savings and Loan Association" is a modifier as "Savings" is.
  const first = tree.firstConjunct(word);
  const { relation, head } = tree.tokens[tree.relationOf(first) === "compound" ? first : word]!;
  return /^(compound|flat|amod|nummod|nmod:desc)$/.test(relation) ? phraseHeadOf(tree, head!) : word;
}

/** A newswire puts the name of an unlisted company in angle brackets. This gives its end, if one begins here. */
function bracketedEnd({ tokens }: SentenceTree, start: number): number | undefined {
  if (tokens[start - 1]?.text !== "<" || !isCapitalised(tokens[start]!.text)) return undefined;
  const length = tokens.slice(start, start + MAX_NAME_TOKENS).findIndex(({ text }) => text === ">");
  if (length <= 0) return undefined;
  // The brackets may take in a possessive: "<Birchway Inc's>".
  const isPossessive =
    /^['’]s$/.test(tokens[start + length - 1]!.text) && isCompanySuffix(tokens[start + length - 2]!.text);
  return start + length - Number(isPossessive);
}

/**
 * The end of a name that lists a body's fields of work, if the list opens at `of`: "Ministry of Economy, Trade and
 * Industry". Only fields may follow a comma or the "and", so "Department of Justice and Alder" stays two names.
 */
function publicBodyEnd({ tokens }: SentenceTree, of: number): number | undefined {
  const wordAt = (token: number): string => plainWord(tokens[token]?.text ?? "");
  if (!PUBLIC_BODIES.has(wordAt(of - 1)) || !/^(of|for)$/.test(wordAt(of))) return undefined;
  let start = of + 1;
  while (start < of + MAX_NAME_TOKENS) {
    let end = start;
    while (
      isCapitalised(tokens[end]?.text ?? "") &&
      tokens[end]!.tag !== "CCONJ" &&
      !WEEKDAYS.has(wordAt(end))
    )
      end++;
    const areFields = tokens.slice(start, end).every(({ text }) => FIELDS_OF_WORK.has(plainWord(text)));
    if (end === start || (start > of + 1 && !areFields)) return undefined;
    if (/^(and|&)$/.test(wordAt(start - 1))) return end;
    start = end + Number(wordAt(end) === ",");
    if (/^(and|&)$/.test(wordAt(start))) start++;
    if (start === end) return undefined;
  }
  return undefined;
}

function tickerEnd({ tokens, text }: SentenceTree, end: number): number {
  const next = tokens[end];
  const ticker = next && /^[<(]/.test(next.text) && matchesAt(TICKER, text, next.start)?.[0];
  let reach = end;
  while (ticker && tokens[reach] && tokens[reach]!.start < next.start + ticker.length) reach++;
  return reach;
}

/** Whether an "and" or an "of" stands inside one name: "Procter and Gamble Co", "Bank of Boston Corp". */
function isOneName(tree: SentenceTree, left: NameRun, right: NameRun): boolean {
  const { tokens } = tree;
  if (right.start !== left.end + 1 || isCompanySuffix(tokens[left.end - 1]!.text)) return false;
  const last = tokens[right.end - 1]!.text;
  const joiner = tokens[left.end]!.text.toLowerCase();
  if (joiner === "of")
    return /^(bank|university|department|board|institute|ministry)$/.test(tree.lemmas[left.end - 1]!);
  const isInList = tokens[left.start - 1]?.text === "," && isCapitalised(tokens[left.start - 2]?.text ?? "");
  if (joiner !== "and" || isInList) return false;
  // "Bank of England and Alder Corp" are two, but "Bank of Leeds and Trust Co" is one.
  const hasComplement = tokens.slice(left.start, left.end).some(({ text }) => /^(of|for)$/i.test(text));
  const next = plainWord(tokens[right.start]!.text);
  if (hasComplement && !ORGANIZATION_NOUNS.has(next) && !FIELDS_OF_WORK.has(next)) return false;
  if ([left.end - 1, right.start].every((token) => /^\p{Lu}$/u.test(tokens[token]!.text)))
    return isCompanySuffix(last);
  const length = right.end - right.start;
  const isSingular = tokens
    .slice(right.reach, right.reach + 3)
    .some(({ text }) => /^(it|its|is|has|was)$/.test(text));
  if (isCompanySuffix(last)) return length === 2 || (length === 3 && isSingular);
  const mayBeWhole =
    left.end - left.start === 1 || isSingular || /^savings$/i.test(tokens[left.end - 1]!.text);
  return length <= 2 && mayBeWhole && ORGANIZATION_NOUNS.has(plainWord(last));
}
