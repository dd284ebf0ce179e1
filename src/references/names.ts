import type { SentenceTree } from "../parser/sentence-tree.js";
import type { Offsets } from "../text/span.js";
import type { NameRun } from "./name-runs.js";
import {
  isCapitalised,
  isCompanySuffix,
  plainWord,
  SURE_TITLES,
  shortSuffixOf,
  TITLES,
} from "./name-words.js";

/** A proper name in a sentence, without a leading article or title. Its offsets count tokens. */
export interface Name extends Offsets {
  /** As written, with each run of white space as one space. */
  text: string;
  /** Its words in lower case, without punctuation or a company's suffix. */
  words: string[];
  hasCompanySuffix: boolean;
  /** The short spellings of its company suffixes: "co" and "ltd" for "Alder Company Limited". */
  legalForm: string[];
  /** The title that stood before it, in lower case and without a stop. */
  title: string | undefined;
}

/** What the network says of the phrase that a name is in. */
export interface NameContext {
  /** The token at which the phrase ends. */
  end: number;
  isPerson: boolean;
}

/** The name that a run of capitalised words spells. */
export function nameOf(tree: SentenceTree, run: NameRun, { end: limit, isPerson }: NameContext): Name {
  const isCompany = isCompanySuffix(tree.tokens[run.end - 1]!.text);
  const titleAt = isCompany ? undefined : findTitle(tree, run, isPerson);
  const article = run.end - run.start > 1 && tree.lemmas[run.start] === "the" ? run.start : undefined;
  const start = (titleAt ?? article ?? run.start - 1) + 1;
  const end = isPerson || isCompany || titleAt !== undefined ? run.end : withComplement(tree, run.end, limit);

  const forms = tree.tokens.slice(start, end).map(({ text }) => text);
  const suffixAt = isCompany
    ? forms.findLastIndex((form) => !isCompanySuffix(form) && !/^(,|&|and)$/.test(form)) + 1
    : forms.length;
  const stem = plainWord(forms.slice(0, suffixAt).join(" "));
  let text = tree.spanOf({ start, end }).text.replace(/\s+/g, " ");
  // The stop of "Inc." at the end of a sentence is the sentence's too. "U.S." would be misspelt without it.
  if (end === tree.tokens.length && !/\.\p{L}\.$/u.test(text)) text = text.replace(/\.$/, "");
  const words = (stem.match(/[\p{L}\p{N}]+/gu) ?? [stem]).filter(
    (word, place) => place === 0 || word !== "and",
  );
  const before = plainWord(tree.tokens[start - 1]?.text ?? "");
  const hasTitle = titleAt !== undefined || (isPerson && !isCompany && TITLES.has(before));
  const legalForm = forms.slice(suffixAt).filter(isCompanySuffix).map(shortSuffixOf);
  return {
    start,
    end,
    text,
    words,
    hasCompanySuffix: isCompany,
    legalForm,
    title: hasTitle ? before : undefined,
  };
}

/** The last title with a name after it, so that "Alder Chairman Helen Varga" leaves "Helen Varga". */
function findTitle(tree: SentenceTree, { start, end }: Offsets, isPerson: boolean): number | undefined {
  for (let token = end - 2; token >= start; token--) {
    const [word, next] = [token, token + 1].map((place) => plainWord(tree.tokens[place]!.text)) as [
      string,
      string,
    ];
    if (!/^\p{L}/u.test(next) || !(SURE_TITLES.has(word) || (isPerson && TITLES.has(word)))) continue;
    // In "Martin Luther King Jr" and "Secretary General", what follows is no name of its own.
    if (!/^(jr|sr|[ivx]+|general|elect|officer|executive)$/.test(next)) return token;
  }
  return undefined;
}

/** Takes in the "of Representatives" of "House of Representatives", as far as the network's phrase goes. */
function withComplement(tree: SentenceTree, end: number, limit: number): number {
  if (!/^(of|for)$/.test(tree.tokens[end]?.text ?? "")) return end;
  let edge = end;
  for (let token = end; token < limit; token++) {
    const { text } = tree.tokens[token]!;
    if (/^(of|for|the|and)$/.test(text)) continue;
    if (!isCapitalised(text)) break;
    edge = token + 1;
  }
  return edge;
}
