import { basename } from "node:path";
import type { AnnotatedSentence, FullTextSentence } from "../annotation.js";
import { HeldOut } from "../held-out.js";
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
  /** The dev and test sentences, to keep out of any other corpus. */
  heldOut: HeldOut;
}

/** All that a model may learn from. No dev or test sentence is in it, whole or as a part of a longer one. */
export async function readTrainingSentences(release: Release): Promise<TrainingSentences> {
  const train = await readSplit(release, "train");
  const others = [...(await readSplit(release, "dev")), ...(await readSplit(release, "test"))];
  const heldOut = new HeldOut(others.map(({ text }) => text));
  const ids = new Set([...train, ...others].map(({ id }) => id));
  const wordings = new Set(train.map(({ text }) => wordingOf(text)));
  return {
    heldOut,
    fullText: train.filter(({ text, frames }) => frames.length > 0 && !heldOut.has(text)),
    async *exemplars() {
      for await (const sentence of readExemplars(release)) {
        const { id, text } = sentence;
        if (!ids.has(id) && !wordings.has(wordingOf(text)) && !heldOut.has(text)) yield sentence;
      }
    },
  };
}

/**
 * The default model does not learn from two exemplars in fifty. They test it on the lexicon's whole breadth,
 * where the full text has only the commoner words.
 */
export function splitOfExemplar({ id }: AnnotatedSentence): Split {
  return (["test", "dev"] as const)[Number(id) % 50] ?? "train";
}

export async function readHeldOutExemplars(
  release: Release,
  split: "dev" | "test",
): Promise<AnnotatedSentence[]> {
  const exemplars: AnnotatedSentence[] = [];
  for await (const sentence of (await readTrainingSentences(release)).exemplars())
    if (splitOfExemplar(sentence) === split) exemplars.push(sentence);
  return exemplars;
}
