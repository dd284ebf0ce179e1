import { goldDocument } from "../annotations/gold-document.js";
import { readInventory } from "../corpora/framenet/read-inventory.js";
import { withRelease } from "../corpora/framenet/release.js";
import { readSplit, readTrainingSentences, type Split } from "../corpora/framenet/splits.js";
import { Lexicon } from "../lexicon/lexicon.js";
import { write } from "./output.js";

export interface ExportFlags {
  split: Split;
  format: "jsonl" | "lines";
}

export function exportSplit(path: string, { split, format }: ExportFlags): Promise<void> {
  return withRelease(path, async (release) => {
    const sentences =
      split === "train" ? (await readTrainingSentences(release)).fullText : await readSplit(release, split);
    if (format === "lines")
      return write(sentences.map(({ text }) => `${text.replace(/\s/g, " ")}\n`).join(""));
    const lexicon = new Lexicon((await readInventory(release)).inventory);
    for (const sentence of sentences) await write(`${JSON.stringify(goldDocument(sentence, lexicon))}\n`);
  });
}
