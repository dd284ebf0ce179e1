import type { Inventory, LexicalUnit, Role } from "../../lexicon/inventory.js";
import { PROPBANK, UNKNOWN_ROLESET } from "../../lexicon/propbank.js";
import { plainForm } from "../../text/plain-form.js";
import type { AnnotatedSentence } from "../annotation.js";

/**
 * The rolesets of some sentences as frames, each with all their labels as roles. The columns do not say what
 * kind of word a predicate is, so a roleset has one lexical unit, `<lemma>.p`, with the forms seen for it.
 */
export function inventoryOf(sentences: readonly AnnotatedSentence[]): Inventory {
  const rolesets = new Set<string>();
  const labels = new Set<string>();
  const forms = new Map<string, Set<string>>();
  for (const { text, frames } of sentences) {
    for (const { frame, target, arguments: phrases } of frames) {
      rolesets.add(frame);
      for (const { role } of phrases) labels.add(role);
      const key = `${lemmaOf(frame)}.v`;
      const form = plainForm(text.slice(target[0]!.start, target[0]!.end));
      forms.set(key, (forms.get(key) ?? new Set<string>()).add(form));
    }
  }
  rolesets.delete(UNKNOWN_ROLESET);
  const roles = [...labels].sort().map(
    (name): Role => ({
      name,
      coreType: /^A(RG)?[\dA]$/.test(name) ? "Core" : "Peripheral",
      semanticTypes: [],
    }),
  );
  const names = [...rolesets].sort();
  return {
    release: PROPBANK,
    frames: [...names, UNKNOWN_ROLESET].map((name) => ({
      name,
      semanticTypes: [],
      roles,
      requires: [],
      excludes: [],
    })),
    relations: [],
    units: names.map(unitOf),
    wordForms: Array.from(forms, ([key, seen]) => [key, [...seen].sort()]),
  };
}

/** The word that carries the predicate: "pick" for `pick_up.04`. */
function lemmaOf(roleset: string): string {
  return roleset.replace(/\.[^.]*$/, "").replace(/(?<=.)_.*/, "");
}

function unitOf(roleset: string, place: number): LexicalUnit {
  const lemma = lemmaOf(roleset);
  return {
    id: place + 1,
    name: `${lemma}.p`,
    frame: roleset,
    // Any predicate may turn up as a verb.
    lexemes: [{ lemma, partOfSpeech: "v", gapBefore: false }],
  };
}
