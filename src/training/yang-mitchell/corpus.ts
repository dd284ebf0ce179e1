import type { AnnotatedSentence } from "../../corpora/annotation.js";
import { readInventory } from "../../corpora/framenet/read-inventory.js";
import type { Release } from "../../corpora/framenet/release.js";
import { readSplit, readTrainingSentences } from "../../corpora/framenet/splits.js";
import { inventoryOf } from "../../corpora/propbank/inventory.js";
import { readPropBank, readTrainingPropositions } from "../../corpora/propbank/splits.js";
import { Lexicon } from "../../lexicon/lexicon.js";
import { learnWordForms } from "../../lexicon/word-forms.js";
import { sha256 } from "../../sha256.js";
import type { Span } from "../../text/span.js";
import { sightingsIn } from "../sightings.js";

export type PartName = "full-text" | "exemplars" | "dev";

export type Sentence = AnnotatedSentence & { tokens?: Span[] };

/** What the networks learn from. PropBank is all full text. */
export interface Corpus {
  /** Identifies the data, so that a run is not resumed on other data. */
  id: string;
  lexicon: Lexicon;
  parts: Record<PartName, Sentence[]>;
}

export async function frameNetCorpus(release: Release): Promise<Corpus> {
  const { inventory } = await readInventory(release);
  const training = await readTrainingSentences(release);
  const exemplars: Sentence[] = [];
  for await (const sentence of training.exemplars()) exemplars.push(sentence);
  inventory.wordForms = learnWordForms(sightingsIn([...training.fullText, ...exemplars], inventory));
  return {
    id: `FrameNet ${release.version}`,
    lexicon: new Lexicon(inventory),
    parts: { "full-text": training.fullText, exemplars, dev: await readSplit(release, "dev") },
  };
}

export async function propBankCorpus(folder: string): Promise<Corpus> {
  const sentences = await readTrainingPropositions(folder);
  return {
    id: `PropBank ${sha256(JSON.stringify(sentences)).slice(0, 12)}`,
    lexicon: new Lexicon(inventoryOf(sentences)),
    parts: { "full-text": sentences, exemplars: [], dev: await readPropBank(folder, "dev") },
  };
}
