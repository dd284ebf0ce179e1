// FrameNet's exemplars were collected sense by sense, so they do not show which sense running text mostly has. A model has
// therefore labelled words of the treebanks' training sentences. `training/word-frames.txt` has those labels, and no text.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { partOfSpeechOf } from "../../lexicon/inventory.js";
import { tokensInPhrases } from "../../models/encoder-crf/unit-features.js";
import { sha256 } from "../../sha256.js";
import { plainForm } from "../../text/plain-form.js";
import { TRAINING_FOLDER } from "../python.js";
import type { Layers } from "./examples.js";
import { withFeatures } from "./frame-examples.js";
import { candidatesWithFrames, type FrameKnowledge } from "./frames-from-rolesets.js";

export interface LabelledWord {
  tokens: number[];
  /** As in the name of a lexical unit: `v`, `n`, `a` or `adv`. */
  partOfSpeech: string;
  /** The frames that fit it, best first. It is empty if none does. */
  frames: string[];
}

/** Gives the labelled words of a sentence. */
export type WordFrames = (words: readonly string[]) => LabelledWord[];

export async function readWordFrames(path = join(TRAINING_FOLDER, "word-frames.txt")): Promise<WordFrames> {
  const bySentence = new Map<string, LabelledWord[]>();
  for (const line of (await readFile(path, "utf8")).trim().split(/\r?\n/)) {
    if (line.startsWith("#")) continue;
    const [label, places] = line.split(": ");
    const [word, ...frames] = label!.split(" ");
    for (const place of places!.split(" ")) {
      const [sentence, ...tokens] = place.split(".");
      const labelled = { tokens: tokens.map(Number), partOfSpeech: word!.split(".").at(-1)!, frames };
      bySentence.set(sentence!, [...(bySentence.get(sentence!) ?? []), labelled]);
    }
  }
  return (words) => bySentence.get(sha256(words.join(" ")).slice(0, 8)) ?? [];
}

export function framesFromLabels(
  words: readonly string[],
  labelled: readonly LabelledWord[],
  { lexicon, matcher, unitCounts }: FrameKnowledge,
): NonNullable<Layers["candidates"]> {
  const forms = words.map(plainForm);
  const matches = matcher.matches(forms);
  const candidates = labelled.flatMap(({ tokens, partOfSpeech, frames }) => {
    const units = matches.find((match) => `${match.tokens}` === `${tokens}`)?.units ?? [];
    const known = frames.filter((frame) => lexicon.frame(frame));
    const own = units.filter((unit) => partOfSpeechOf(lexicon.inventory.units[unit]!) === partOfSpeech);
    return candidatesWithFrames({ tokens, units }, own, known, lexicon);
  });
  return withFeatures({ candidates, phrases: tokensInPhrases(matches) }, (unit) => unitCounts[unit]!)!;
}
