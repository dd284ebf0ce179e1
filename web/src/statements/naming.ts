// Rewrites an argument so that it calls things by name: "it" becomes "Alder Corp".
import type { Offsets } from "framespan/browser";
import { covers, type Entity, type PredicateArgument, type Sentence, textAt } from "../parse/document.js";

export interface Piece {
  text: string;
  /** The place in the document's entities of what it names. */
  entity?: number;
  /** The text's own words, where a name stands in for them. They are shown too, since a link may be wrong. */
  replaces?: string;
}

type Filler = PredicateArgument["fillers"][number];

/** A description of more characters than this is too long to serve as a name. */
const MAX_NAME = 40;

/** What a pronoun is named when it has no antecedent. */
const PRONOUN = /^(i|you|he|she|it|we|they)$/i;

/** What an entity is called: its proper name, or else the words of its first mention, such as "a laptop". */
export function nameOf({ name, mentions: [first] }: Entity): string {
  return isProper(name) || !first || first.text.length > MAX_NAME ? name : first.text;
}

const isProper = (name: string) => /\p{Lu}/u.test(name) && !PRONOUN.test(name);

export function piecesOf(
  argument: PredicateArgument,
  sentence: Sentence,
  entities: readonly Entity[],
): Piece[] {
  return argument.spans.flatMap((span, index) => {
    const fillers = argument.fillers.filter(({ start, end }) => covers(span, start) && end <= span.end);
    const pieces: Piece[] = index > 0 ? [{ text: " " }] : [];
    let at = span.start;
    for (const [place, filler] of fillers.entries()) {
      if (filler.start >= at) {
        pieces.push(
          { text: textAt(sentence, { start: at, end: filler.start }) },
          ...named(filler, sentence, entities),
        );
      } else if (filler.start === fillers[place - 1]!.start) {
        // One "they" has a filler for each of those that it stands for.
        const before = pieces.pop()!;
        pieces.push(
          { ...before, replaces: undefined },
          { text: " and " },
          ...named(filler, sentence, entities),
        );
      }
      at = Math.max(at, filler.end);
    }
    // An apposition or a relative clause after a comma only says more of what has been named.
    const rest = textAt(sentence, { start: at, end: span.end });
    if (fillers.length === 0 || !isAside(sentence, { start: at, end: span.end })) pieces.push({ text: rest });
    return pieces.filter(({ text }) => text !== "");
  });
}

function isAside(sentence: Sentence, rest: Offsets): boolean {
  const tokens = sentence.tokens.filter(({ start }) => covers(rest, start));
  return (
    /^\s*,/.test(textAt(sentence, rest)) &&
    tokens.some(({ relation }) => /^(appos|acl:relcl)$/.test(relation))
  );
}

function named(filler: Filler, sentence: Sentence, entities: readonly Entity[]): Piece[] {
  const text = textAt(sentence, filler);
  const { entity } = filler;
  if (entity == null) return [{ text }];
  const known = entities[entity];
  const name = known?.name ?? filler.name;
  const at = isProper(name) ? text.indexOf(name) : -1;
  if (at >= 0)
    return [{ text: text.slice(0, at) }, { text: name, entity }, { text: text.slice(at + name.length) }];

  const tokens = sentence.tokens.filter(({ start }) => covers(filler, start));
  const isPronoun = tokens.length === 1 && tokens[0]!.tag === "PRON";
  // "Half of it" is named for "it", and is not the whole of that.
  const isPart = filler.amount != null || tokens.some(({ tag }) => tag === "ADP");
  const called = known ? nameOf(known) : name;
  if (isPronoun ? PRONOUN.test(name) : !isProper(name) || isPart)
    return [text.length > MAX_NAME ? { text } : { text, entity }];
  const isPossessive = tokens.some(({ relation, end }) => relation === "nmod:poss" && end === filler.end);
  const isShortened = !isPronoun && called.includes(text);
  return [
    {
      text: isPossessive && isPronoun ? `${called}’s` : called,
      entity,
      replaces: isShortened ? undefined : text,
    },
  ];
}
