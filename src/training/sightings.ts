import type { AnnotatedSentence } from "../corpora/annotation.js";
import type { Inventory } from "../lexicon/inventory.js";
import type { FormSighting } from "../lexicon/word-forms.js";
import { plainForm } from "../text/plain-form.js";

/**
 * The form in which each annotated target spells its lexical unit, for the units of one word.
 * `learnWordForms` reads these.
 */
export function* sightingsIn(
  sentences: readonly AnnotatedSentence[],
  inventory: Inventory,
): Generator<FormSighting> {
  const lexemes = new Map(inventory.units.map((unit) => [unit.name, unit.lexemes]));
  for (const { text, frames } of sentences) {
    for (const { lexicalUnit, target } of frames) {
      const [lexeme, ...others] = lexemes.get(lexicalUnit ?? "") ?? [];
      const form = plainForm(text.slice(target[0]!.start, target.at(-1)!.end));
      if (lexeme && others.length === 0 && /^[\w']+\.?$/.test(form)) yield { lexeme, form };
    }
  }
}
