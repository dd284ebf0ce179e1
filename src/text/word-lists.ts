import { list } from "./patterns.js";

/** Whether some lower-case letters are a common word of English, and not only a name. */
export type IsWord = (letters: string) => boolean;

export const DETERMINERS = new Set(list("a an the my your our their its every"));

export const PREPOSITIONS = new Set(
  list(`of to in on at for from with by into onto upon via per as than about between among against during
    towards toward under over near after before through across within without including until since like`),
);

export const AUXILIARIES = new Set(
  list(
    "is are was were am be been has have had do does did will would can could shall should may might must",
  ),
);

/** Words that ask for more words, so that a line or a pause after one is within a sentence. */
export const DANGLING = new Set([
  ...DETERMINERS,
  ...list(`of to in on at for from with by into onto upon via per as than between among against during towards
    toward under near including and or but nor that which whose whom because although if whether when while
    is are was were be been has have had will would shall should could his um uh er erm`),
]);

/** Words that have a capital only at the start of a sentence, or of a title. */
export const OPENERS = new Set(
  list(`a an the this that these those there here he she it we they you i his her its our their your my but and
    or so yet however then now in on at for if when while after before as although because what why how who no
    some many most all both each where which nobody nothing none everyone everybody everything someone something
    anyone few several such another other others one since until unless though thus therefore hence meanwhile
    moreover furthermore nevertheless instead also still later today yesterday tomorrow finally perhaps maybe
    please thanks thank yes not never let do does did is are was were have has had can could would should by to
    from with without during despite according under between among once only even just any every neither`),
);

/** The words that hold English sentences together. */
export const FUNCTION_WORDS = new Set([
  ...PREPOSITIONS,
  ...AUXILIARIES,
  ...OPENERS,
  ...list(`me him us them whom whose nor whether being up down out off very too more much again always cannot
    itself himself herself themselves myself yourself anything anybody somebody whatever whenever throughout
    n't 's 'm 're 've 'll 'd`),
]);
