// Words a predicate as a plain statement. It keeps the text's own words, and only puts the subject first.
import type { Offsets } from "framespan/browser";
import {
  covers,
  type Entity,
  type Predicate,
  type PredicateArgument,
  type Sentence,
  textAt,
  verdictOf,
} from "../parse/document.js";
import { type Piece, piecesOf } from "./naming.js";

export interface Phrase extends Offsets {
  /** A participant has a numbered role. A detail is a time, a place or another modifier. */
  kind: "verb" | "participant" | "detail";
  pieces: Piece[];
  /** What its role means, such as "thing bought". */
  role?: string;
}

/** Relative pronouns, "however" and the like, which say nothing once the statement stands alone. */
const LEFT_OUT = /^(R-|ARGM-(DIS|LVB))/;

const IN_VERB_GROUP = /^ARGM-(MOD|NEG)$/;

export const tokenAt = (sentence: Sentence, offset: number) =>
  sentence.tokens.findIndex((token) => covers(token, offset));

export const isNoun = (predicate: Predicate, sentence: Sentence) =>
  /^(NOUN|PROPN)$/.test(sentence.tokens[tokenAt(sentence, predicate.target[0]!.start)]!.tag);

/** The token that heads a predicate's clause. For a copula that is what follows it: "rich" in "is rich". */
export function clauseOf(predicate: Predicate, sentence: Sentence): number {
  const own = tokenAt(sentence, predicate.target[0]!.start);
  const { relation, head } = sentence.tokens[own]!;
  return relation === "cop" ? head! : own;
}

/** @param elided Arguments that have statements of their own, and are left out. */
export function phrasesOf(
  predicate: Predicate,
  sentence: Sentence,
  entities: readonly Entity[],
  elided: readonly PredicateArgument[],
): Phrase[] {
  const kept = predicate.arguments.filter(
    (argument) => !LEFT_OUT.test(argument.role.name) && !elided.includes(argument),
  );
  const phrases = new Map(
    kept.map((argument): [PredicateArgument, Phrase] => {
      const { role, spans } = argument;
      const kind = role.numbered ? "participant" : IN_VERB_GROUP.test(role.name) ? "verb" : "detail";
      const pieces = piecesOf(argument, sentence, entities);
      return [
        argument,
        { kind, pieces, start: spans[0]!.start, end: spans.at(-1)!.end, role: role.description },
      ];
    }),
  );
  return (isNoun(predicate, sentence) ? ofNoun : ofVerb)(predicate, sentence, phrases);
}

type Phrases = ReadonlyMap<PredicateArgument, Phrase>;

const byStart = (left: Offsets, right: Offsets) => left.start - right.start;

function verbPhrase(sentence: Sentence, { start, end }: Offsets): Phrase {
  return { kind: "verb", start, end, pieces: [{ text: textAt(sentence, { start, end }).toLowerCase() }] };
}

/** Changes the case of a phrase's first letter, unless its first word has a capital inside it, as "eBay" has. */
export function recased(phrase: Phrase, to: "lower" | "upper"): Phrase {
  const [first, ...rest] = phrase.pieces;
  const change = (letter: string) => (to === "lower" ? letter.toLowerCase() : letter.toUpperCase());
  return {
    ...phrase,
    pieces: [{ ...first, text: first!.text.replace(/^\p{L}(?!\S*\p{Lu})/u, change) }, ...rest],
  };
}

/** "Alder's purchase of Birchway". A participant from elsewhere in the sentence follows, with "by" or "of". */
function ofNoun(predicate: Predicate, sentence: Sentence, phrases: Phrases): Phrase[] {
  const noun = tokenAt(sentence, predicate.target[0]!.start);
  const near: Phrase[] = predicate.target.map((span) => verbPhrase(sentence, span));
  const far: Phrase[] = [];
  for (const [{ role, head }, phrase] of phrases) {
    const isNear =
      phrase.start > near[0]!.start || sentence.tokens[tokenAt(sentence, head.start)]!.head === noun;
    const hasPreposition = sentence.tokens[tokenAt(sentence, phrase.start)]!.tag === "ADP";
    const preposition = hasPreposition ? undefined : { ARG0: "by ", ARG1: "of " }[role.name];
    if (isNear) near.push(phrase);
    else far.push(preposition ? { ...phrase, pieces: [{ text: preposition }, ...phrase.pieces] } : phrase);
  }
  return [...near.sort(byStart), ...far];
}

function ofVerb(predicate: Predicate, sentence: Sentence, phrases: Phrases): Phrase[] {
  const verb = predicate.target[0]!;
  const subject = subjectOf(predicate, [...phrases.keys()]);
  const first = subject && phrases.get(subject)!;
  const group = verbGroupOf(predicate, sentence, subject);
  const others = [...phrases.values(), ...group].filter((phrase) => phrase !== first).sort(byStart);
  const opening = Math.min(first?.start ?? verb.start, group[0]!.start);
  const fronted = others.filter(({ kind, start }) => kind === "detail" && start < opening);
  // "The bike that Mia bought" is "Mia bought the bike".
  const moved = others.filter(({ kind, start }) => kind === "participant" && start < verb.start);
  const rest = others.filter((phrase) => !fronted.includes(phrase) && !moved.includes(phrase));
  return [
    ...fronted.map((phrase) => ({ ...phrase, pieces: [...phrase.pieces, { text: "," }] })),
    ...(first ? [first] : []),
    ...rest.filter(({ start }) => start <= verb.start),
    ...moved.map((phrase) =>
      sentence.tokens[tokenAt(sentence, phrase.start)]!.tag === "DET" ? recased(phrase, "lower") : phrase,
    ),
    ...rest.filter(({ start }) => start > verb.start),
  ];
}

/** The doer in the active voice, wherever it stands. Otherwise the first role that is filled before the verb. */
function subjectOf(predicate: Predicate, kept: PredicateArgument[]): PredicateArgument | undefined {
  const numbered = kept
    .filter(({ role }) => role.numbered)
    .sort((left, right) => left.role.name.localeCompare(right.role.name));
  const isBefore = ({ spans }: PredicateArgument) => spans[0]!.start < predicate.target[0]!.start;
  const doer = numbered.find(({ role }) => role.name === "ARG0");
  const others = numbered.filter((argument) => argument !== doer);
  if (predicate.voice === "passive") return others.find(isBefore) ?? others[0];
  const isCopula = predicate.voice == null;
  return doer ?? (isCopula ? others[0] : others.find(isBefore));
}

/** The verb with its auxiliaries, "to" and particle, in order. */
function verbGroupOf(
  predicate: Predicate,
  sentence: Sentence,
  subject: PredicateArgument | undefined,
): Phrase[] {
  const clause = clauseOf(predicate, sentence);
  const taken = [...predicate.target, ...predicate.arguments.flatMap(({ spans }) => spans)];
  const helpers = sentence.tokens.filter(
    ({ start, head, relation, tag }) =>
      head === clause &&
      (/^(aux|expl|fixed)/.test(relation) || tag === "PART") &&
      !taken.some((span) => covers(span, start)),
  );
  const group = [...helpers, ...predicate.target].map((span) => verbPhrase(sentence, span));
  // Without a "was", "arrested and charged" would give "Okafor charged", in which she does the charging.
  if (predicate.voice === "passive" && subject && !helpers.some(({ relation }) => relation === "aux:pass")) {
    const { head, fillers } = subject;
    const isPlural =
      fillers.length > 1 ||
      head.text.toLowerCase() !== head.lemma.toLowerCase() ||
      /^(we|you|they)$/i.test(head.text);
    const past = isPlural ? "were" : "was";
    const text = predicate.modal ? "be" : verdictOf(predicate) && !predicate.negated ? "to be" : past;
    const start = predicate.target[0]!.start;
    group.unshift({ kind: "verb", start, end: -1, pieces: [{ text }] });
  }
  return group.sort(byStart);
}
