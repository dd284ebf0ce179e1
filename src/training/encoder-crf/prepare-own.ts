import { copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { AnnotatedSentence } from "../../corpora/annotation.js";
import { parseAll } from "../../evaluate/predict.js";
import { pathIn, readerOf } from "../../host/bundle-files.js";
import type { Parser } from "../../host/parser.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { type Bundle, readJson } from "../../models/bundle.js";
import { FILES } from "../../models/encoder-crf/files.js";
import type { UnitCounts } from "../../models/encoder-crf/unit-features.js";
import { WordPieces } from "../../text/word-pieces.js";
import { align } from "../align.js";
import type { Report } from "../new-bundle.js";
import { type Example, exampleOf } from "./examples.js";
import { PLAIN_FILES } from "./fit-draft.js";
import { labelsOf } from "./labels.js";
import { writeExamples } from "./prepare.js";
import { syntaxExamplesOf } from "./syntax-examples.js";

/**
 * Writes a run's examples from a team's own sentences, with the lexicon and the labels of the bundle that it
 * starts from. That bundle's trees of the same sentences stand in for a treebank, so that syntax does not drift.
 */
export async function prepareOwn(
  folder: string,
  { train, dev }: Record<"train" | "dev", AnnotatedSentence[]>,
  start: { bundle: Bundle; parser: Parser },
  { hierarchy, report }: { hierarchy: boolean; report: Report },
): Promise<Record<string, number>> {
  const { bundle, parser } = start;
  const { lexicon } = parser;
  for (const file of PLAIN_FILES) await copyFile(pathIn(bundle, file), join(folder, file));
  const wordPieces = new WordPieces(await readFile(pathIn(bundle, FILES.vocabulary), "utf8"));
  const unitCounts = await readJson<UnitCounts[]>(readerOf(bundle), FILES.unitCounts);
  const matcher = new UnitMatcher(lexicon.inventory);
  const examplesOf = (sentences: readonly AnnotatedSentence[]): Example[] =>
    sentences.flatMap(
      (sentence) =>
        exampleOf(align(sentence, true, lexicon, matcher), (unit) => unitCounts[unit]!, wordPieces) ?? [],
    );
  const documents = await parseAll(
    parser,
    train.map(({ id, text }) => ({ id, text, targets: [] })),
  );
  const trees = documents.flatMap(({ sentences }) =>
    sentences.map(({ tokens }) => tokens.map((token) => ({ ...token, form: token.text }))),
  );
  const parts = {
    "full-text": examplesOf(train),
    dev: examplesOf(dev),
    treebank: syntaxExamplesOf(trees, await readJson(readerOf(bundle), FILES.syntaxLabels), wordPieces),
    "treebank-dev": [],
  };

  const tooLong = train.length - parts["full-text"].length;
  if (tooLong > 0) report(`warning: ${tooLong} of the sentences are too long to learn from.`);
  const unlisted = parts["full-text"]
    .flatMap(({ candidates }) => candidates)
    .filter(({ units, gold }) => units.length > 0 && gold?.units.length === 0).length;
  if (unlisted > 0) {
    report(
      `warning: ${unlisted} of the targets have a frame that FrameNet does not list for their words. Their roles are learnt, but those words will not get those frames.`,
    );
  }
  // The vectors of frames and roles come from the bundle, so no definition is read.
  const definitions = lexicon.inventory.frames.map(({ roles }) => ({
    frame: "",
    roles: roles.map(() => ""),
  }));
  return writeExamples(folder, parts, labelsOf(lexicon, definitions, wordPieces, hierarchy));
}
