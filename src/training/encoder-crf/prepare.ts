import { createWriteStream } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip, gzipSync } from "node:zlib";
import { readInventory } from "../../corpora/framenet/read-inventory.js";
import type { Release } from "../../corpora/framenet/release.js";
import { readSplit } from "../../corpora/framenet/splits.js";
import { readGum } from "../../corpora/mentions/gum.js";
import { readerOf, readLexicon } from "../../host/bundle-files.js";
import { Lexicon } from "../../lexicon/lexicon.js";
import { MENTION_TYPES } from "../../lexicon/mention-types.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { learnWordForms } from "../../lexicon/word-forms.js";
import { type Bundle, readJson } from "../../models/bundle.js";
import { FILES } from "../../models/encoder-crf/files.js";
import type { SyntaxLabels } from "../../models/encoder-crf/syntax-labels.js";
import { INVENTORY_FILE, ROLESETS_FILE } from "../../models/manifest.js";
import { WordPieces } from "../../text/word-pieces.js";
import { sightingsIn } from "../sightings.js";
import { withBundle } from "../with-bundle.js";
import { type CorpusFolders, readLayeredSentences, readTrainingCorpora } from "./corpora.js";
import { withFittingFramesOf } from "./fitting-frames.js";
import { frameExamplesOf } from "./frame-examples.js";
import { frameLabelsOf, type Labels, propBankLabelsOf } from "./labels.js";
import { LayeredExamples } from "./layered-examples.js";
import { completeRolesets, knownRolesets } from "./predicate-examples.js";
import { layersOf, withOwnAnswers } from "./rehearsal.js";
import { syntaxLabelsOf } from "./syntax-examples.js";
import { readWordFrames } from "./word-frames.js";

interface PrepareOptions extends CorpusFolders {
  hierarchy: boolean;
  /** The bundle that is trained further, if any. Its networks fix the labels. */
  start: Bundle | undefined;
}

/**
 * Writes all that `training/` needs into a folder that holds the encoder's vocabulary: the examples, the
 * labels, and the files that go into the bundle as they are. Returns how many examples each part has.
 */
export async function prepare(
  release: Release,
  folder: string,
  options: PrepareOptions,
): Promise<Record<string, number>> {
  const { start } = options;
  const wordPieces = new WordPieces(await readFile(join(folder, FILES.vocabulary), "utf8"));
  const { inventory, definitions } = await readInventory(release);
  const corpora = await readTrainingCorpora(release, options);
  inventory.wordForms = learnWordForms(sightingsIn([...corpora.fullText, ...corpora.exemplars], inventory));
  const lexicon = new Lexicon(inventory);
  const matcher = new UnitMatcher(inventory);
  const dev = await readSplit(release, "dev");
  const { unitCounts, ...frames } = frameExamplesOf({ ...corpora, dev }, lexicon, matcher, wordPieces);

  const trees = [...corpora.treebank, ...corpora.gum.flat()].flatMap(({ tree }) => (tree ? [tree] : []));
  const syntaxLabels = start
    ? await readJson<SyntaxLabels>(readerOf(start), FILES.syntaxLabels)
    : syntaxLabelsOf(trees);
  const had = start && layersOf(start);
  const entries = had?.propositions
    ? knownRolesets((await readLexicon(start!)).rolesets, corpora.rolesets)
    : options.propbank
      ? completeRolesets(
          corpora.rolesets,
          corpora.treebank.flatMap(({ propositions }) => propositions ?? []),
        )
      : undefined;
  const lacking = {
    propositions: had?.propositions === true && !options.propbank,
    happened: had?.happened === true && !options.factuality,
    mentions: had?.mentions === true && !options.gum,
  };
  const treebank = Object.values(lacking).includes(true)
    ? await withBundle(start!.folder, (parser) => withOwnAnswers(parser, corpora.treebank, lacking))
    : corpora.treebank;
  const rolesets =
    entries &&
    (await withFittingFramesOf(
      lexicon,
      entries.map(({ roleset }) => roleset),
    ));
  const knowledge = { lexicon, matcher, unitCounts };
  const wordFrames = await readWordFrames();
  const examples = new LayeredExamples(wordPieces, syntaxLabels, rolesets ?? [], knowledge, wordFrames);

  const files = {
    [INVENTORY_FILE]: inventory,
    [FILES.unitCounts]: unitCounts,
    [FILES.syntaxLabels]: syntaxLabels,
    ...(rolesets && { [ROLESETS_FILE]: rolesets }),
  };
  for (const [name, content] of Object.entries(files))
    await writeFile(join(folder, name), JSON.stringify(content));
  const parts = {
    "full-text": frames.fullText,
    exemplars: frames.exemplars,
    definitions: frames.definitionExamples,
    treebank: examples.ofTreebank(treebank),
    rolesets: examples.ofRolesets(corpora.rolesets.flatMap((entry) => entry.examples)),
    gum: examples.ofDocuments(corpora.gum, true),
    litbank: examples.ofDocuments(corpora.litbank, false),
    "labelled-words": examples.ofLabelledWords([...corpora.treebank, ...corpora.gum.flat()]),
    dev: frames.dev,
    "exemplars-dev": frames.devExemplars,
    "treebank-dev": examples.ofTreebank(await readLayeredSentences(options, "dev")),
    "gum-dev": examples.ofDocuments(options.gum ? await readGum(options.gum, "dev") : [], true),
  };
  return writeExamples(folder, parts, {
    ...frameLabelsOf(lexicon, definitions, wordPieces, options.hierarchy),
    propbank: entries && propBankLabelsOf(entries, wordPieces),
    hasFactuality: options.factuality !== undefined || lacking.happened,
    mentionTypeCount: options.gum || lacking.mentions ? MENTION_TYPES.length : 0,
  });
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
