import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError } from "../../errors.js";
import { readLines } from "../../files/read-lines.js";
import { fileSource, readText } from "../../files/read-text.js";
import type { MentionType } from "../../lexicon/mention-types.js";
import type { AnnotatedMention, MentionDocument } from "./document.js";

/** LitBank marks only these kinds of entity. */
const TYPES = new Map<string, MentionType>([
  ["PER", "person"],
  ["ORG", "organization"],
  ["FAC", "place"],
  ["GPE", "place"],
  ["LOC", "place"],
  ["VEH", "object"],
]);

const MAX_LINE_LENGTH = 100_000;
const DEV_EVERY = 10;

/** Reads LitBank's `coref/tsv` folder. It has no fixed split, so every tenth novel, by file name, is dev. */
export async function readLitBank(folder: string, split: "train" | "dev"): Promise<MentionDocument[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(".ann")).sort();
  if (names.length === 0)
    throw new FramespanError("INVALID_INPUT", `Expected LitBank's *.ann files in ${folder}, but found none.`);
  const documents: MentionDocument[] = [];
  for (const [place, name] of names.entries()) {
    const isDev = place % DEV_EVERY === DEV_EVERY - 1;
    if (isDev === (split === "dev")) documents.push(await readNovel(join(folder, name)));
  }
  return documents;
}

/** The `.txt` file has a sentence on each line. The `.ann` file has mentions, and then the entity of each. */
async function readNovel(path: string): Promise<MentionDocument> {
  const sentences: MentionDocument = [];
  for await (const { text } of readLines(readText(fileSource(path.replace(/ann$/, "txt"))), MAX_LINE_LENGTH))
    sentences.push({ words: text.match(/[^ \r]+/g) ?? [], mentions: [] });

  const mentions = new Map<string | undefined, AnnotatedMention>();
  for await (const { number, text } of readLines(readText(fileSource(path)), MAX_LINE_LENGTH)) {
    const [kind, id, ...cells] = text.trim().split("\t");
    const named = mentions.get(id);
    if (kind === "COREF" && named && cells[0]) named.entity = cells[0];
    if (kind !== "MENTION") continue;
    const [line, start, lastLine, last] = cells.map(Number) as [number, number, number, number];
    const type = TYPES.get(cells[5]!);
    if (!type || !sentences[line]?.words[start] || !sentences[lastLine]?.words[last]) {
      throw new FramespanError(
        "INVALID_INPUT",
        `Line ${number} of ${path} is not a mention: expected a known type, and tokens that its text has.`,
      );
    }
    if (line !== lastLine) continue;
    mentions.set(id, { start, end: last + 1, type, entity: id! });
    sentences[line]!.mentions.push(mentions.get(id)!);
  }
  if (mentions.size === 0) throw new FramespanError("INVALID_INPUT", `${path} has no mentions.`);
  return sentences.filter(({ words }) => words.length > 0);
}
