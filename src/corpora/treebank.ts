import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError } from "../errors.js";
import { readLines } from "../text/read-lines.js";
import { fileSource, readText } from "../text/read-text.js";
import { wordingOf } from "./wording.js";

/** What a treebank, or the parser, says of one token. */
export interface TokenSyntax {
  lemma: string;
  /** A Universal Dependencies part of speech, such as `NOUN`. */
  tag: string;
  /** The place of the token's head among the tokens of its sentence, from 0. It is null for the root. */
  head: number | null;
  /** The Universal Dependencies relation to the head, such as `nsubj`. */
  relation: string;
}

export type TreebankSentence = (TokenSyntax & { form: string })[];

const MAX_LINE_LENGTH = 100_000;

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
  for await (const { number, text } of readLines(readText(fileSource(path)), MAX_LINE_LENGTH)) {
    if (/^(#|\s*$|\d+[-.]\d+\t)/.test(text)) continue;
    const [id, form, lemma, tag, , , head, relation] = text.split("\t");
    if (id === "1") sentences.push([]);
    const sentence = sentences.at(-1);
    if (!sentence || Number(id) !== sentence.length + 1 || !relation || !/^\d+$/.test(head!)) {
      throw new FramespanError(
        "INVALID_INPUT",
        `Line ${number} of ${path} is not CoNLL-U: expected the next word's number, and its head and relation in tab-separated columns 7 and 8.`,
      );
    }
    sentence.push({
      form: form!,
      lemma: lemma!,
      tag: tag!,
      head: head === "0" ? null : Number(head) - 1,
      relation,
    });
  }
  const broken = sentences.findIndex((words) =>
    words.some(({ head }) => head !== null && head >= words.length),
  );
  if (broken >= 0) {
    throw new FramespanError(
      "INVALID_INPUT",
      `Sentence ${broken + 1} of ${path} has a head that is not one of its words.`,
    );
  }
  return sentences;
}
