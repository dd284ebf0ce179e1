import { basename } from "node:path";
import type { AnnotatedSentence, FullTextSentence } from "../annotation.js";
import { wordingOf } from "../wording.js";
import { readDocument, readExemplars } from "./read-sentences.js";
import type { Release, ReleaseVersion } from "./release.js";
import { CUT_DOCUMENT_1_5, DEV_DOCUMENTS_1_5, DEV_DOCUMENTS_1_7, TEST_DOCUMENTS } from "./split-lists.js";

export type Split = "train" | "dev" | "test";

function splitOf(version: ReleaseVersion, document: string, position: number): Split {
  if (TEST_DOCUMENTS.includes(document)) return "test";
  if (version === "1.7") return DEV_DOCUMENTS_1_7.includes(document) ? "dev" : "train";
  if (document === CUT_DOCUMENT_1_5.document && position < CUT_DOCUMENT_1_5.trainingSentences) return "train";
  return DEV_DOCUMENTS_1_5.includes(document) ? "dev" : "train";
}

/** The full text of one standard split, as it stands in the release. */
export async function readSplit(release: Release, split: Split): Promise<FullTextSentence[]> {
  const sentences: FullTextSentence[] = [];
  for (const path of release.list("fulltext")) {
    const holds = (position: number): boolean =>
      splitOf(release.version, basename(path, ".xml"), position) === split;
    if (!holds(0) && !holds(Number.POSITIVE_INFINITY)) continue;
    let position = 0;
    for await (const sentence of readDocument(release, path)) {
      if (holds(position++)) sentences.push(sentence);
    }
  }
  return sentences;
}

export interface TrainingSentences {
  /** The annotated sentences of the training split, less those that dev or test has too. */
  fullText: FullTextSentence[];
  /** Streams the exemplars, less those that are in the full text of any split. */
  exemplars(): AsyncGenerator<AnnotatedSentence>;
  /** The text of the dev and test sentences, to keep out of any other corpus. */
  heldOut: string[];
}

/** All that a model may learn from. No dev or test sentence is in it, by id or by wording. */
export async function readTrainingSentences(release: Release): Promise<TrainingSentences> {
  const train = await readSplit(release, "train");
  const heldOut = [...(await readSplit(release, "dev")), ...(await readSplit(release, "test"))];
  const isHeldOut = membershipOf(heldOut);
  const isFullText = membershipOf([...train, ...heldOut]);
  return {
    heldOut: heldOut.map(({ text }) => text),
    fullText: train.filter((sentence) => sentence.frames.length > 0 && !isHeldOut(sentence)),
    async *exemplars() {
      for await (const sentence of readExemplars(release)) {
        if (!isFullText(sentence)) yield sentence;
      }
    },
  };
}

function membershipOf(sentences: readonly AnnotatedSentence[]): (sentence: AnnotatedSentence) => boolean {
  const ids = new Set(sentences.map((sentence) => sentence.id));
  const wordings = new Set(sentences.map(({ text }) => wordingOf(text)));
  return (sentence) => ids.has(sentence.id) || wordings.has(wordingOf(sentence.text));
}
