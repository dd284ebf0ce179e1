import type { IsWord } from "../text/word-lists.js";
import { irregularLemma } from "./irregular-forms.js";
import type { Lexicon } from "./lexicon.js";

const LEMMAS = new WeakMap<Lexicon, Set<string>>();

const SUFFIX = /(?:s|ed|ing|er|est|ly)$/;
/** Under this length, what is left of a word is too often a lemma by chance. */
const SHORTEST_STEM = 3;

/** Tests for the words of a lexicon, in any inflection. It errs on the side of yes. */
export function knownWordsOf(lexicon: Lexicon): IsWord {
  return (letters) => {
    if (!LEMMAS.has(lexicon)) LEMMAS.set(lexicon, lemmasOf(lexicon));
    const lemmas = LEMMAS.get(lexicon)!;
    return candidatesFor(letters).some((lemma) => lemmas.has(lemma));
  };
}

function lemmasOf({ inventory }: Lexicon): Set<string> {
  // The lexemes are in lower case, so only a unit's name shows that it is a proper noun.
  const common = inventory.units.filter(({ name }) => !/^[A-Z]/.test(name));
  return new Set(common.flatMap(({ lexemes }) => lexemes.map(({ lemma }) => lemma)));
}

/** The lemmas that a word may be a form of. */
function candidatesFor(word: string): string[] {
  const candidates = [word, irregularLemma(word, "v") ?? word, irregularLemma(word, "n") ?? word];
  const stem = word.replace(SUFFIX, "");
  if (stem === word || stem.length < SHORTEST_STEM) return candidates;
  // "Danced", "carries", "boxes" and "stopping".
  return [
    ...candidates,
    stem,
    `${stem}e`,
    stem.replace(/ie?$/, "y"),
    stem.replace(/(?<=[sxho])e$|(?<=(.))\1$/, ""),
  ];
}
