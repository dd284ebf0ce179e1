import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError } from "../errors.js";
import { fileSource, readText } from "../files/read-text.js";
import type { TokenSyntax } from "../text/syntax.js";
import { notConll, readConllBlocks, wordRows } from "./conll.js";
import { wordingOf } from "./wording.js";

export type TreebankSentence = (TokenSyntax & { form: string })[];

/** Reads one split of a Universal Dependencies treebank: the folder's file that ends in `-<split>.conllu`. */
export async function readTreebank(
  folder: string,
  split: "train" | "dev" | "test",
): Promise<TreebankSentence[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(`-${split}.conllu`));
  if (names.length !== 1) {
    throw new FramespanError(
      "INVALID_INPUT",
      `Expected one file named *-${split}.conllu in ${folder}, but found ${names.length}.`,
    );
  }
  return readConllu(join(folder, names[0]!));
}

/** The training split, less the sentences that its dev or test split, or `heldOut`, has too. */
export async function readTrainingTrees(
  folder: string,
  heldOut: readonly string[],
): Promise<TreebankSentence[]> {
  const textOf = (sentence: TreebankSentence): string => sentence.map(({ form }) => form).join(" ");
  const ownHeldOut = [...(await readTreebank(folder, "dev")), ...(await readTreebank(folder, "test"))];
  const barred = new Set([...heldOut, ...ownHeldOut.map(textOf)].map(wordingOf));
  return (await readTreebank(folder, "train")).filter((sentence) => !barred.has(wordingOf(textOf(sentence))));
}

/** Reads the words of a CoNLL-U file. The lines of multiword tokens and of empty nodes are passed over. */
export async function readConllu(path: string): Promise<TreebankSentence[]> {
  const sentences: TreebankSentence[] = [];
  for await (const block of readConllBlocks(readText(fileSource(path)))) {
    const words = wordRows(block, path, "CoNLL-U", 8);
    const sentence = words.map(({ line, cells: [, form, lemma, tag, , , head, relation] }) => {
      if (!/^\d+$/.test(head!) || !relation)
        throw notConll(line, path, "CoNLL-U", "a head and a relation in columns 7 and 8");
      if (Number(head) > words.length) {
        throw new FramespanError(
          "INVALID_INPUT",
          `Sentence ${sentences.length + 1} of ${path} has a head that is not one of its words.`,
        );
      }
      return {
        form: form!,
        lemma: lemma!,
        tag: tag!,
        head: Number(head) === 0 ? null : Number(head) - 1,
        relation,
      };
    });
    sentences.push(sentence);
  }
  return sentences;
}
