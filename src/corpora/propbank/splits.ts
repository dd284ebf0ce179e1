import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError, messageOf } from "../../errors.js";
import type { Span } from "../../text/span.js";
import type { AnnotatedSentence } from "../annotation.js";
import type { Split } from "../framenet/splits.js";
import { HeldOut } from "../held-out.js";
import { type PropBankSentence, readColumns } from "./read-columns.js";

/** Its instances have a roleset for a frame, and an argument for each phrase but those of the predicate. */
export interface TokenisedSentence extends AnnotatedSentence {
  tokens: Span[];
  tags: string[];
}

/** Reads a folder's `<split>.conll`. The id of a sentence is its place in the file, from 1. */
export async function readPropBank(
  folder: string,
  split: Split,
  encoding?: string,
): Promise<TokenisedSentence[]> {
  const sentences = await readColumns(join(folder, `${split}.conll`), encoding);
  return sentences.map((sentence, place) => annotated(sentence, String(place + 1)));
}

/** The training split, less the sentences that any other `.conll` file of the folder has too. */
export async function readTrainingPropositions(folder: string): Promise<TokenisedSentence[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw new FramespanError("INVALID_INPUT", `Expected a PropBank folder at ${folder}: ${messageOf(error)}`);
  });
  const barred = new HeldOut();
  for (const name of names.filter((other) => /^(dev|test).*\.conll$/.test(other)))
    barred.add((await readColumns(join(folder, name))).map(({ words }) => words.join(" ")));
  return (await readPropBank(folder, "train")).filter(({ text }) => !barred.has(text));
}

function annotated({ words, tags, propositions }: PropBankSentence, id: string): TokenisedSentence {
  let next = 0;
  const tokens = words.map((word) => {
    const start = next;
    next += word.length + 1;
    return { start, end: next - 1, text: word };
  });
  const frames = propositions.map(({ predicate, roleset, phrases }) => ({
    frame: roleset,
    target: [tokens[predicate]!],
    arguments: phrases
      .filter(({ label }) => label !== "V" && label !== "C-V")
      .map(({ label, start, end }) => ({
        role: label,
        spans: [{ start: tokens[start]!.start, end: tokens[end - 1]!.end }],
      })),
  }));
  return { id, text: words.join(" "), tokens, tags, frames };
}
