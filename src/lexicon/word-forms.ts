import { inflect } from "./inflect.js";
import { type Inventory, type Lexeme, lexemeKey } from "./inventory.js";

/** A one-word target in its plain form, and the lexeme that it was annotated with. */
export interface FormSighting {
  lexeme: Lexeme;
  form: string;
}

/**
 * The forms that annotated text has and the rules of spelling lack. Some targets are marked on the wrong
 * word, so a form must be a numeral or begin like its lemma, and be seen twice unless most of it is the lemma.
 */
export function learnWordForms(sightings: Iterable<FormSighting>): Inventory["wordForms"] {
  const seenOnce = new Set<string>();
  const learnt = new Map<string, Set<string>>();
  for (const { lexeme, form } of sightings) {
    const lemma = lexeme.lemma.toLowerCase();
    const isAlike = form[0] === lemma[0] || /^\d/.test(form);
    if (!isAlike || inflect(lemma, lexeme.partOfSpeech).has(form)) continue;
    const key = lexemeKey(lexeme);
    if (seenOnce.has(`${key} ${form}`) || form.startsWith(lemma.slice(0, Math.max(4, lemma.length - 2)))) {
      learnt.set(key, (learnt.get(key) ?? new Set<string>()).add(form));
    }
    seenOnce.add(`${key} ${form}`);
  }
  return Array.from(learnt, ([key, forms]) => [key, [...forms].sort()]);
}
