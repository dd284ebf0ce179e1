import { ROLE_LABELS } from "../../lexicon/rolesets.js";
import { plainForm } from "../../text/plain-form.js";
import { type Offsets, overlaps } from "../../text/span.js";
import { tokenize } from "../../text/tokenize.js";
import { childrenOf, type XmlElement } from "../xml.js";
import type { Phrase, Proposition } from "./read-columns.js";

/** A sentence that a frame file gives for a roleset. Its other predicates are not marked. */
export interface RolesetExample {
  words: string[];
  proposition: Proposition;
  /** Whether every argument was found among the words. If not, only the sense is to be learnt. */
  hasAllArguments: boolean;
}

/** The Penn Treebank's empty elements, as in `*trace*-1`, `[*T*-2]` and `0`, and the indices that they point to. */
const TRACE = /\[?\*(?:[A-Za-z?]+\*)?(?:-\d+)?\]?|\[0\]|(?<= )0(?:-\d)?(?= )|(?<=[a-z\]])-\d(?!\w)|[[\]]/g;

function wordsIn(text: string): string[] {
  return tokenize(text.replace(TRACE, " ")).map((token) => token.text);
}

/** A frame file quotes the words of each argument and gives no offsets, so they are looked for in the sentence. */
export function rolesetExampleOf(element: XmlElement, roleset: string): RolesetExample | undefined {
  const words = wordsIn(childrenOf(element, "text")[0]?.text ?? "");
  const forms = words.map(plainForm);
  const [verb] = wordsIn(childrenOf(element, "rel")[0]?.text ?? "");
  const places = placesOf(verb === undefined ? [] : [verb], forms);
  if (places.length !== 1) return undefined;
  const predicate = places[0]!.start;

  const phrases: Phrase[] = [{ ...places[0]!, label: "V" }];
  const quoted = childrenOf(element, "arg");
  for (const { text, attributes } of quoted) {
    const { n = "", f = "" } = attributes;
    const label = (/^m$/i.test(n) ? `ARGM-${f}` : `ARG${n}`).toUpperCase().replace("PNC", "PRP");
    const own = wordsIn(text);
    while (/^[.,;:!?]$/.test(own.at(-1) ?? "")) own.pop();
    const distance = ({ start, end }: Offsets): number => Math.max(start - predicate, predicate + 1 - end);
    const [nearest] = placesOf(own, forms)
      .filter((place) => !phrases.some((phrase) => overlaps(phrase, place)))
      .sort((left, right) => distance(left) - distance(right));
    if (nearest && ROLE_LABELS.includes(label) && !text.includes("*")) phrases.push({ ...nearest, label });
  }
  return {
    words,
    proposition: { predicate, roleset, phrases },
    hasAllArguments: quoted.length > 0 && phrases.length > quoted.length,
  };
}

function placesOf(words: readonly string[], forms: readonly string[]): Offsets[] {
  const wanted = words.map(plainForm);
  return forms.flatMap((_, start) =>
    wanted.length > 0 && wanted.every((form, offset) => forms[start + offset] === form)
      ? { start, end: start + wanted.length }
      : [],
  );
}
