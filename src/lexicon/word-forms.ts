import { inflect } from "./inflect.js";
import { type Inventory, type Lexeme, lexemeKey } from "./inventory.js";

/** A one-word target in its plain form, and the lexeme that it was annotated with. */
export interface FormSighting {
  lexeme: Lexeme;
  form: string;
}

/**
 * Collects the forms that annotated text has and `inflect` does not give. Some targets are marked on the
 * wrong word, so a form is kept only if it is a numeral or has its lemma's first letter, and if it is seen
 * twice or begins with nearly the whole lemma.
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
