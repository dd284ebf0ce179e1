import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError } from "../errors.js";
import { fileSource, readText } from "../files/read-text.js";
import type { TokenSyntax } from "../text/syntax.js";
import { notConll, readConllBlocks, wordRows } from "./conll.js";
import type { Split } from "./framenet/splits.js";

export type TreebankSentence = (TokenSyntax & { form: string })[];

/** A sentence of a CoNLL-U file, with what other layers of annotation are joined to it by. */
export interface ConlluSentence {
  /** Its `sent_id`. */
  id: string | undefined;
  /** Its `text`: the sentence as it was written. */
  text: string | undefined;
  words: TreebankSentence;
  /** The MISC column of each word. */
  misc: string[];
}

/** The file of one split of a Universal Dependencies treebank: the one that ends in `-<split>.conllu`. */
export async function treebankFile(folder: string, split: Split): Promise<string> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(`-${split}.conllu`));
  if (names.length !== 1) {
    throw new FramespanError(
      "INVALID_INPUT",
      `Expected one file named *-${split}.conllu in ${folder}, but found ${names.length}.`,
    );
  }
  return join(folder, names[0]!);
}

export async function readTreebank(folder: string, split: Split): Promise<TreebankSentence[]> {
  return (await readConllu(await treebankFile(folder, split))).map(({ words }) => words);
}

/** Reads the words of a CoNLL-U file. The lines of multiword tokens and of empty nodes are passed over. */
export async function readConllu(path: string): Promise<ConlluSentence[]> {
  const sentences: ConlluSentence[] = [];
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
    const commentOn = (key: string): string | undefined =>
      block.comments
        .map((comment) => new RegExp(`^\\s*${key}\\s*=\\s*(.*)`).exec(comment)?.[1])
        .find(Boolean);
    sentences.push({
      id: commentOn("sent_id"),
      text: commentOn("text"),
      words: sentence,
      misc: words.map(({ cells }) => cells[9] ?? "_"),
    });
  }
  return sentences;
}
