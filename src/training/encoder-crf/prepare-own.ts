import { copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { AnnotatedSentence } from "../../corpora/annotation.js";
import { pathIn, readerOf } from "../../host/bundle-files.js";
import type { Parser } from "../../host/parser.js";
import { MENTION_TYPES } from "../../lexicon/mention-types.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { type Bundle, readJson } from "../../models/bundle.js";
import { FILES } from "../../models/encoder-crf/files.js";
import type { SyntaxLabels } from "../../models/encoder-crf/syntax-labels.js";
import type { UnitCounts } from "../../models/encoder-crf/unit-features.js";
import { tokenize } from "../../text/tokenize.js";
import { WordPieces } from "../../text/word-pieces.js";
import { align } from "../align.js";
import type { Report } from "../new-bundle.js";
import type { Example } from "./examples.js";
import { PLAIN_FILES } from "./fit-draft.js";
import { frameExampleOf } from "./frame-examples.js";
import { frameLabelsOf, propBankLabelsOf } from "./labels.js";
import { LayeredExamples } from "./layered-examples.js";
import { knownRolesets } from "./predicate-examples.js";
import { writeExamples } from "./prepare.js";
import { layersOf, withOwnAnswers } from "./rehearsal.js";

/**
 * Writes a run's examples from a team's own sentences, with the lexicon and the labels of the bundle that it
 * starts from. That bundle's own answers for the same sentences stand in for the corpora of its other layers.
 */
export async function prepareOwn(
  folder: string,
  { train, dev }: Record<"train" | "dev", AnnotatedSentence[]>,
  start: { bundle: Bundle; parser: Parser },
  { hierarchy, report }: { hierarchy: boolean; report: Report },
): Promise<Record<string, number>> {
  const { bundle, parser } = start;
  const { lexicon } = parser;
  for (const file of PLAIN_FILES.filter((name) => name in bundle.manifest.files))
    await copyFile(pathIn(bundle, file), join(folder, file));
  const wordPieces = new WordPieces(await readFile(pathIn(bundle, FILES.vocabulary), "utf8"));
  const unitCounts = await readJson<UnitCounts[]>(readerOf(bundle), FILES.unitCounts);
  const matcher = new UnitMatcher(lexicon.inventory);
  const examplesOf = (sentences: readonly AnnotatedSentence[]): Example[] =>
    sentences.flatMap((sentence) =>
      frameExampleOf(align(sentence, true, lexicon, matcher), (unit) => unitCounts[unit]!, wordPieces),
    );
  const layers = layersOf(bundle);
  const sentences = train.map(({ text }) => ({ words: tokenize(text).map((token) => token.text) }));
  const syntaxLabels = await readJson<SyntaxLabels>(readerOf(bundle), FILES.syntaxLabels);
  // With no frames named for them, rolesets cannot speak against the team's corrections.
  const rolesets = lexicon.rolesets.map((roleset) => ({ ...roleset, fittingFrames: [] }));
  const layered = new LayeredExamples(wordPieces, syntaxLabels, rolesets, { lexicon, matcher, unitCounts });
  const parts = {
    "full-text": examplesOf(train),
    dev: examplesOf(dev),
    treebank: layered.ofTreebank(await withOwnAnswers(parser, sentences, { ...layers, tree: true })),
  };

  const tooLong = train.length - parts["full-text"].length;
  if (tooLong > 0) report(`warning: ${tooLong} of the sentences are too long to learn from.`);
  const unlisted = parts["full-text"]
    .flatMap(({ candidates }) => candidates!)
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
  return writeExamples(folder, parts, {
    ...frameLabelsOf(lexicon, definitions, wordPieces, hierarchy),
    propbank: layers.propositions
      ? propBankLabelsOf(knownRolesets(lexicon.rolesets, []), wordPieces)
      : undefined,
    hasFactuality: layers.happened,
    mentionTypeCount: layers.mentions ? MENTION_TYPES.length : 0,
  });
}
