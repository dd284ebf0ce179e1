import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError } from "../../errors.js";
import { MENTION_TYPES } from "../../lexicon/mention-types.js";
import type { Split } from "../framenet/splits.js";
import { readConllu } from "../treebank.js";
import type { AnnotatedMention, MentionDocument } from "./document.js";

/** In a word's `Entity=`, `(7-person-…` opens a mention of entity 7, and `7)` closes it. One word may do both. */
const BRACKET = /\(([^-()]+)-([^-()]+)[^()]*(\))?|([^()]+)\)/g;

/** Reads one split of GUM: a folder of that name with a CoNLL-U file for each document. */
export async function readGum(folder: string, split: Split): Promise<MentionDocument[]> {
  const names = (await readdir(join(folder, split))).filter((name) => name.endsWith(".conllu"));
  if (names.length === 0)
    throw new FramespanError(
      "INVALID_INPUT",
      `Expected *.conllu files in ${join(folder, split)}, but found none.`,
    );
  const documents: MentionDocument[] = [];
  for (const name of names.sort()) {
    const path = join(folder, split, name);
    documents.push(
      (await readConllu(path)).map(({ text, words, misc }, place) => ({
        text,
        words: words.map(({ form }) => form),
        mentions: mentionsOf(misc, `Sentence ${place + 1} of ${path}`),
        tree: words,
      })),
    );
    if (!documents.at(-1)!.some(({ mentions }) => mentions.length > 0))
      throw new FramespanError(
        "INVALID_INPUT",
        `${path} has no mentions: expected Entity= in its last column.`,
      );
  }
  return documents;
}

/** A mention that opens or closes on an empty node, or runs over a sentence's end, is left out. */
function mentionsOf(misc: readonly string[], source: string): AnnotatedMention[] {
  const mentions: AnnotatedMention[] = [];
  const open: Omit<AnnotatedMention, "end">[] = [];
  for (const [token, cell] of misc.entries()) {
    const brackets = /(?:^|\|)Entity=([^|]*)/.exec(cell)?.[1] ?? "";
    for (const [, opened, typeName, closesAtOnce, closed] of brackets.matchAll(BRACKET)) {
      if (opened !== undefined) {
        const type = MENTION_TYPES.find((known) => known === typeName);
        if (!type)
          throw new FramespanError(
            "INVALID_INPUT",
            `${source} has the unknown type of entity "${typeName}".`,
          );
        open.push({ start: token, type, entity: opened });
        if (!closesAtOnce) continue;
      }
      const place = open.findLastIndex(({ entity }) => entity === (opened ?? closed));
      if (place >= 0) mentions.push({ ...open.splice(place, 1)[0]!, end: token + 1 });
    }
  }
  return mentions;
}
