import type { Offsets } from "framespan/browser";
import type { PhrasesQuery } from "../../api/queries.generated.js";
import { isParty, roleWording } from "../parts/wording.js";
import type { Mark } from "./examples.js";

/** The phrases of one verb or event noun, each with a name for its column. */
export interface Suggestion {
  word: { start: number; text: string };
  parties: Mark[];
  /** The parties, and such circumstances as the time and the place. */
  all: Mark[];
}

export function suggestionsOf({ parse }: PhrasesQuery): Suggestion[] {
  return parse.sentences
    .flatMap(({ predicates }) => predicates)
    .map(({ target, arguments: filled }) => {
      const word = target[0]!;
      const marksOf = (own: typeof filled) =>
        own
          .map(({ role, spans, fillers }) => {
            // Its fillers are the phrase without its preposition.
            const inside = fillers.filter(
              ({ start, end }) => start >= spans[0]!.start && end <= spans[0]!.end,
            );
            const phrase = inside.length > 0 ? inside : [spans[0]!];
            return { column: roleWording(role), start: phrase[0]!.start, end: phrase.at(-1)!.end };
          })
          .filter(({ start, end }) => word.start < start || word.start >= end);
      return {
        word,
        parties: marksOf(filled.filter(({ role }) => isParty(role.name))),
        all: marksOf(filled),
      };
    })
    .filter(({ parties }) => parties.length > 0);
}

/** A name for the column of a phrase: that of the argument which has most in common with it. */
export function columnFor(phrase: Offsets, suggestions: Suggestion[]): string {
  const shareOf = ({ start, end }: Offsets) =>
    (Math.min(end, phrase.end) - Math.max(start, phrase.start)) /
    (Math.max(end, phrase.end) - Math.min(start, phrase.start));
  // Of two that fit alike the later wins, as it does when the server reads the example.
  const [best] = suggestions
    .flatMap(({ all }) => all)
    .toReversed()
    .sort((left, right) => shareOf(right) - shareOf(left));
  return best && shareOf(best) > 0 ? best.column : "column";
}
