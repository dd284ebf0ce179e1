/**
 * Turns a form into its lemma: keep its case or lower it, drop some characters from its end, and add others.
 * A network chooses among rules, and so gives lemmas to words that it has never seen.
 */
export type LemmaRule = [keepCase: boolean, drop: number, add: string];

function spelling(form: string, keepCase: boolean): string {
  const straight = form.replaceAll("’", "'");
  return keepCase ? straight : straight.toLowerCase();
}

export function lemmaRuleOf(form: string, lemma: string): LemmaRule {
  const keepCase = lemma !== lemma.toLowerCase();
  const word = spelling(form, keepCase);
  let shared = 0;
  while (shared < word.length && word[shared] === lemma[shared]) shared++;
  return [keepCase, word.length - shared, lemma.slice(shared)];
}

/** Gives undefined if the form is too short for the rule. */
export function applyLemmaRule([keepCase, drop, add]: LemmaRule, form: string): string | undefined {
  const word = spelling(form, keepCase);
  const lemma = word.slice(0, word.length - drop) + add;
  return drop > word.length || lemma === "" ? undefined : lemma;
}
