// What the formats for people, the terminal's and the page, show beside the frames and their arguments.
import type { Amount, Predicate, PredicateArgument, Sentence } from "../parser/document.js";
import { tokensUnder } from "../text/span.js";
import { predicateOf } from "./predicate-of.js";

/** An event counts as having happened from this probability up. */
export const HAPPENED = 0.5;

const VERB_TAGS = new Set(["VERB", "AUX"]);

/** The predicates of the verbs that have no frame. A predicate whose token is not given is taken for a verb. */
export function framelessVerbs({ frames, predicates, tokens }: Sentence): Predicate[] {
  const framed = new Set(frames.map((instance) => predicateOf(instance, predicates)));
  const isVerb = ({ target }: Predicate): boolean =>
    tokensUnder(tokens, [target[0]!]).every((place) => VERB_TAGS.has(tokens[place]!.tag));
  return predicates.filter((predicate) => !framed.has(predicate) && isVerb(predicate));
}

/**
 * Says that the text does not present an event as real, with the word that shows it. It is empty for any other.
 * An event that is only planned, asked about or denied is not said to be false.
 */
export function factualityRemark({
  happened,
  negated,
  cue,
}: Pick<Predicate, "happened" | "negated" | "cue">): string {
  if (happened === null || happened >= HAPPENED) return "";
  const verdict = negated ? "did not happen" : "not known to have happened";
  return cue ? `${verdict}: ${cue.text}` : verdict;
}

/** The names that an argument stands for and does not spell itself, as that of a pronoun. */
export function referentsOf({ fillers, head }: PredicateArgument, { tokens }: Sentence): string[] {
  return fillers.flatMap((filler) => {
    const lemmas = [head, ...tokensUnder(tokens, [filler]).map((place) => tokens[place]!)];
    const name = folded(filler.name);
    const isSpelt = folded(filler.text).includes(name) || lemmas.some(({ lemma }) => folded(lemma) === name);
    return filler.entity === null || isSpelt ? [] : [filler.name];
  });
}

export function amountInWords({ value, unit }: Amount): string {
  return `${value.toLocaleString("en", { maximumFractionDigits: 10 })} ${unit}`;
}

function folded(text: string): string {
  return text.toLowerCase().replace(/\s+/g, " ");
}
