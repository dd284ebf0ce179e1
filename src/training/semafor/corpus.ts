import type { AnnotatedSentence } from "../../corpora/annotation.js";
import type { Release } from "../../corpora/framenet/release.js";
import { readSplit, readTrainingSentences } from "../../corpora/framenet/splits.js";
import { FramespanError } from "../../errors.js";
import type { Inventory } from "../../lexicon/inventory.js";
import { addTrees } from "../add-trees.js";
import type { Report } from "../new-bundle.js";
import { hasArguments, type ParsedSentence } from "./instances.js";

export type Corpus = Record<"fullText" | "exemplars" | "dev", ParsedSentence[]>;

/**
 * Reads FrameNet's sentences with their dependency trees. Each list is parsed before it is filtered, so that
 * all systems share the same cached trees.
 */
export async function readCorpus(release: Release, withExemplars: boolean, report: Report): Promise<Corpus> {
  const training = await readTrainingSentences(release);
  const dev = await readSplit(release, "dev");
  const exemplars: AnnotatedSentence[] = [];
  for await (const sentence of withExemplars ? training.exemplars() : []) exemplars.push(sentence);
  const needed = {
    "training split": training.fullText,
    "dev split": dev,
    ...(withExemplars && { exemplars }),
  };
  for (const [name, sentences] of Object.entries(needed)) {
    if (sentences.some(hasArguments)) continue;
    throw new FramespanError(
      "FRAMENET_UNREADABLE",
      `FrameNet ${release.version} has no argument in its ${name} here. Is the release whole?`,
    );
  }
  return {
    fullText: await addTrees(training.fullText, report),
    dev: await addTrees(dev, report),
    exemplars: (await addTrees(exemplars, report)).filter(hasArguments),
  };
}

/** How often each lexical unit is annotated. */
export function unitCountsOf(sentences: readonly AnnotatedSentence[], { units }: Inventory): number[] {
  const counts = new Map<string, number>();
  for (const { frame, lexicalUnit } of sentences.flatMap(({ frames }) => frames))
    counts.set(`${frame} ${lexicalUnit}`, (counts.get(`${frame} ${lexicalUnit}`) ?? 0) + 1);
  return units.map(({ frame, name }) => counts.get(`${frame} ${name}`) ?? 0);
}
