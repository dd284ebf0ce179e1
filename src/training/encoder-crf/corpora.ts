import { join } from "node:path";
import type { AnnotatedSentence, FullTextSentence } from "../../corpora/annotation.js";
import { type FactualityJudgement, readFactuality } from "../../corpora/factuality.js";
import { readDefinitionExamples } from "../../corpora/framenet/definition-examples.js";
import type { Release } from "../../corpora/framenet/release.js";
import { readTrainingSentences, type Split, splitOfExemplar } from "../../corpora/framenet/splits.js";
import type { MentionDocument } from "../../corpora/mentions/document.js";
import { readGum } from "../../corpora/mentions/gum.js";
import { readLitBank } from "../../corpora/mentions/litbank.js";
import { type Proposition, readColumns } from "../../corpora/propbank/read-columns.js";
import { type RolesetEntry, readRolesets } from "../../corpora/propbank/read-rolesets.js";
import { readConllu, type TreebankSentence, treebankFile } from "../../corpora/treebank.js";
import { wordingOf } from "../../corpora/wording.js";
import { sha256 } from "../../sha256.js";
import type { Offsets } from "../../text/span.js";

/** Where the corpora other than FrameNet are. Each optional one teaches a layer, which the bundle lacks without it. */
export interface CorpusFolders {
  treebank: string;
  propbank?: string | undefined;
  /** PropBank's frame files. They go with `propbank`. */
  rolesets?: string | undefined;
  factuality?: string | undefined;
  gum?: string | undefined;
  litbank?: string | undefined;
}

/** A sentence with every layer that the treebank, PropBank and the factuality labels have for it. */
export interface LayeredSentence {
  words: string[];
  tree?: TreebankSentence | undefined;
  propositions?: Proposition[] | undefined;
  /** For some tokens, the probability that their event happened. */
  happened?: [token: number, probability: number][] | undefined;
  /** Every mention, with its place in `MENTION_TYPES`. */
  mentions?: (Offsets & { type: number })[] | undefined;
}

export interface TrainingCorpora {
  fullText: FullTextSentence[];
  exemplars: AnnotatedSentence[];
  devExemplars: AnnotatedSentence[];
  definitionExamples: AnnotatedSentence[];
  treebank: LayeredSentence[];
  rolesets: RolesetEntry[];
  gum: MentionDocument[];
  litbank: MentionDocument[];
}

/** Reads all that the default model learns from. No corpus keeps a dev or test sentence of any other. */
export async function readTrainingCorpora(
  release: Release,
  folders: CorpusFolders,
): Promise<TrainingCorpora> {
  const { fullText, exemplars: streamExemplars, heldOut } = await readTrainingSentences(release);
  const exemplars: Record<Split, AnnotatedSentence[]> = { train: [], dev: [], test: [] };
  for await (const sentence of streamExemplars()) exemplars[splitOfExemplar(sentence)].push(sentence);

  const { gum, litbank, rolesets } = folders;
  const textOf = (sentence: { text: string } | { words: string[] }): string =>
    "words" in sentence ? sentence.words.join(" ") : sentence.text;
  for (const split of ["dev", "test"] as const) {
    const others = [await readLayeredSentences(folders, split), ...(gum ? await readGum(gum, split) : [])];
    heldOut.add([...exemplars[split], ...others.flat()].map(textOf));
  }
  if (litbank) heldOut.add((await readLitBank(litbank, "dev")).flat().map(textOf));
  const kept = <Sentence extends Parameters<typeof textOf>[0]>(sentences: Sentence[]): Sentence[] =>
    sentences.filter((sentence) => !heldOut.has(textOf(sentence)));
  return {
    fullText: kept(fullText),
    exemplars: kept(exemplars.train),
    devExemplars: exemplars.dev,
    definitionExamples: kept(await readDefinitionExamples(release)),
    treebank: kept(await readLayeredSentences(folders, "train")),
    rolesets: (rolesets ? await readRolesets(rolesets) : []).map((entry) => ({
      ...entry,
      examples: kept(entry.examples),
    })),
    gum: (gum ? await readGum(gum, "train") : []).map(kept),
    litbank: (litbank ? await readLitBank(litbank, "train") : []).map(kept),
  };
}

/** Joins the layers of one split, so that one pass of the encoder teaches them all. */
export async function readLayeredSentences(
  { treebank, propbank, factuality }: CorpusFolders,
  split: Split,
): Promise<LayeredSentence[]> {
  const judgements = factuality ? await readFactuality(factuality, split) : undefined;
  const sentences = (await readConllu(await treebankFile(treebank, split))).map(
    ({ id, words }): LayeredSentence => ({
      words: words.map(({ form }) => form),
      tree: words,
      happened: judgements
        ?.get(id ?? "")
        ?.filter(({ token }) => token < words.length)
        .map((judgement) => [judgement.token, shareOfYes(judgement)]),
    }),
  );
  const keyOf = (words: readonly string[]): string => words.map(wordingOf).join(" ");
  const byWords = new Map<string, LayeredSentence[]>();
  for (const sentence of sentences) {
    const key = keyOf(sentence.words);
    if (!byWords.get(key)?.push(sentence)) byWords.set(key, [sentence]);
  }
  for (const { words, propositions } of propbank ? await readColumns(join(propbank, `${split}.conll`)) : []) {
    const same = byWords.get(keyOf(words))?.shift();
    if (same) same.propositions = propositions;
    else sentences.push({ words, propositions });
  }
  return sentences;
}

/** Tells one set of corpora from another, so that a run is not resumed on other data. It also finds bad files early. */
export async function fingerprintOf(folders: CorpusFolders): Promise<string> {
  const { rolesets, gum, litbank } = folders;
  const contents = [
    await readLayeredSentences(folders, "train"),
    rolesets && (await readRolesets(rolesets)),
    gum && (await readGum(gum, "train")),
    litbank && (await readLitBank(litbank, "train")),
  ];
  return sha256(JSON.stringify(contents)).slice(0, 12);
}

/** The mean of the answers. One given with full confidence counts as 0 or 1, and one with none as a half. */
function shareOfYes({ answers }: FactualityJudgement): number {
  const leanings = answers.map(
    ({ happened, confidence }) => ((happened ? 1 : -1) * Math.sqrt(confidence)) / 2,
  );
  return Math.round(500 + (500 * leanings.reduce((sum, leaning) => sum + leaning)) / answers.length) / 1000;
}
