import { createWriteStream } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip, gzipSync } from "node:zlib";
import type { AnnotatedSentence } from "../../corpora/annotation.js";
import { readInventory } from "../../corpora/framenet/read-inventory.js";
import type { Release } from "../../corpora/framenet/release.js";
import { readSplit, readTrainingSentences } from "../../corpora/framenet/splits.js";
import { readTrainingTrees, readTreebank } from "../../corpora/treebank.js";
import { Lexicon } from "../../lexicon/lexicon.js";
import { learnWordForms } from "../../lexicon/word-forms.js";
import { FILES } from "../../models/encoder-crf/files.js";
import type { SyntaxLabels } from "../../models/encoder-crf/syntax-labels.js";
import { INVENTORY_FILE } from "../../models/manifest.js";
import { WordPieces } from "../../text/word-pieces.js";
import { sightingsIn } from "../sightings.js";
import { frameExamplesOf } from "./frame-examples.js";
import { type Labels, labelsOf } from "./labels.js";
import { syntaxExamplesOf, syntaxLabelsOf } from "./syntax-examples.js";

interface PrepareOptions {
  treebank: string;
  hierarchy: boolean;
  /** Those of the bundle that is trained further, if any. */
  knownLabels: SyntaxLabels | undefined;
}

/**
 * Writes all that `training/` needs into a folder that holds the encoder's vocabulary: the examples, the
 * labels, and the files that go into the bundle as they are. Returns how many examples each part has.
 */
export async function prepare(
  release: Release,
  folder: string,
  { treebank, hierarchy, knownLabels }: PrepareOptions,
): Promise<Record<string, number>> {
  const wordPieces = new WordPieces(await readFile(join(folder, FILES.vocabulary), "utf8"));
  const { inventory, definitions } = await readInventory(release);
  const { fullText, exemplars: streamExemplars, heldOut } = await readTrainingSentences(release);
  const trees = await readTrainingTrees(treebank, heldOut);
  const exemplars: AnnotatedSentence[] = [];
  for await (const sentence of streamExemplars()) exemplars.push(sentence);
  inventory.wordForms = learnWordForms(sightingsIn([...fullText, ...exemplars], inventory));
  const lexicon = new Lexicon(inventory);
  const frames = frameExamplesOf(
    { fullText, exemplars, dev: await readSplit(release, "dev") },
    lexicon,
    wordPieces,
  );
  const syntaxLabels = knownLabels ?? syntaxLabelsOf(trees);

  const parts = {
    "full-text": frames.fullText,
    exemplars: frames.exemplars,
    dev: frames.dev,
    treebank: syntaxExamplesOf(trees, syntaxLabels, wordPieces),
    "treebank-dev": syntaxExamplesOf(await readTreebank(treebank, "dev"), syntaxLabels, wordPieces),
  };
  const files = {
    [INVENTORY_FILE]: inventory,
    [FILES.unitCounts]: frames.unitCounts,
    [FILES.syntaxLabels]: syntaxLabels,
  };
  for (const [name, content] of Object.entries(files))
    await writeFile(join(folder, name), JSON.stringify(content));
  return writeExamples(folder, parts, labelsOf(lexicon, definitions, wordPieces, hierarchy));
}

/** Returns how many examples each part has. */
export async function writeExamples(
  folder: string,
  parts: Record<string, readonly object[]>,
  labels: Labels,
): Promise<Record<string, number>> {
  for (const [name, examples] of Object.entries(parts)) {
    await pipeline(linesOf(examples), createGzip(), createWriteStream(join(folder, `${name}.jsonl.gz`)));
  }
  await writeFile(join(folder, "labels.json.gz"), gzipSync(JSON.stringify(labels)));
  return Object.fromEntries(Object.entries(parts).map(([name, examples]) => [name, examples.length]));
}

function* linesOf(examples: readonly object[]): Generator<string> {
  for (const example of examples) yield `${JSON.stringify(example)}\n`;
}
