// Checks a Document against a case of the fixtures on verbs, references and layout. Words are compared without case, spaces and hyphens.
import type { Document, Span } from "../../src/index.js";

export interface Case {
  kind: string;
  text: string;
  sentences?: string[];
  frames?: { target: string; frame: string | string[]; roles: Record<string, string> }[];
  negated?: Record<string, boolean>;
  lemmas?: Record<string, string>;
  verb?: string;
  names?: Record<string, string[]>;
  happened?: boolean;
}

const plain = (text: string) => text.toLowerCase().replace(/[\s-]/g, "");
const wordsOf = (spans: Span[] = []) => plain(spans.map(({ text }) => text).join(""));

/** What the Document gets wrong. It is empty if the case holds. */
export function faultsOf(
  { sentences: texts, frames = [], negated = {}, lemmas = {}, verb, names = {}, happened }: Case,
  { sentences }: Document,
): string[] {
  const instanceOn = (words: string) =>
    sentences.flatMap((sentence) => sentence.frames).find(({ target }) => wordsOf(target) === plain(words));
  const faults: string[] = [];
  const cut = JSON.stringify(sentences.map(({ text }) => text));
  if (texts && cut !== JSON.stringify(texts)) faults.push(`the sentences are ${cut}`);
  for (const { target, frame, roles } of frames) {
    const instance = instanceOn(target);
    if (![frame].flat().includes(instance?.frame ?? ""))
      faults.push(`"${target}" has the frame ${instance?.frame}`);
    for (const [role, words] of Object.entries(roles)) {
      const found = wordsOf(instance?.arguments.find((argument) => argument.role === role)?.spans);
      if (found !== plain(words)) faults.push(`${role} of "${target}" is "${found}"`);
    }
  }
  for (const [word, value] of Object.entries(negated))
    if (instanceOn(word)?.negated !== value)
      faults.push(`"${word}" is negated: ${instanceOn(word)?.negated}`);
  for (const [word, lemma] of Object.entries(lemmas)) {
    const found = sentences.flatMap(({ tokens }) => tokens).find(({ text }) => text === word)?.lemma;
    if (found !== lemma) faults.push(`"${word}" has the lemma ${found}`);
  }
  const predicate = sentences
    .flatMap(({ predicates }) => predicates)
    .find(({ target }) => target[0]!.text === verb);
  if (verb !== undefined && !predicate) return [...faults, `"${verb}" is no predicate`];
  for (const [role, expected] of Object.entries(names)) {
    const found = predicate!.arguments
      .filter((argument) => argument.role === role)
      .flatMap(({ fillers }) => fillers.map(({ name }) => name));
    if (plain(found.join("|")) !== plain(expected.join("|")))
      faults.push(`${role} of "${verb}" is named "${found.join("|")}"`);
  }
  if (happened !== undefined && predicate!.happened! >= 0.5 !== happened)
    faults.push(`"${verb}" happened: ${predicate!.happened}`);
  return faults;
}
