// Checks a Document against a case of `verbs.jsonl` or of `fixtures/layout`. Words are compared without case, spaces and hyphens.
import type { Document, Span } from "../../src/index.js";

export interface Case {
  kind: string;
  text: string;
  sentences?: string[];
  frames?: { target: string; frame: string | string[]; roles: Record<string, string> }[];
  negated?: Record<string, boolean>;
  lemmas?: Record<string, string>;
}

const plain = (text: string) => text.toLowerCase().replace(/[\s-]/g, "");
const wordsOf = (spans: Span[] = []) => plain(spans.map(({ text }) => text).join(""));

/** What the Document gets wrong. It is empty if the case holds. */
export function faultsOf(
  { sentences: texts, frames = [], negated = {}, lemmas = {} }: Case,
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
  return faults;
}
