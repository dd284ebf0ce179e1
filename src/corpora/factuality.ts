import { join } from "node:path";
import { FramespanError } from "../errors.js";
import { readLines } from "../files/read-lines.js";
import { fileSource, readText } from "../files/read-text.js";
import type { Split } from "./framenet/splits.js";

/** What each crowd worker said of one verb's event (White et al. 2016). */
export interface FactualityJudgement {
  /** The place of the verb among the words of its sentence, from 0. */
  token: number;
  /** `confidence` runs from 0 to 4. */
  answers: { happened: boolean; confidence: number }[];
}

const COLUMNS = "sent_id, word_id, word, happened, confidence";
const MAX_LINE_LENGTH = 10_000;
const ROW = /^([^\t]+)\t([1-9]\d*)\t[^\t]*\t([01](?:,[01])*)\t([0-4](?:,[0-4])*)$/;

/** Reads a folder's `<split>.tsv`. Gives the judgements of each treebank sentence, by its `sent_id`. */
export async function readFactuality(
  folder: string,
  split: Split,
): Promise<Map<string, FactualityJudgement[]>> {
  const path = join(folder, `${split}.tsv`);
  const sentences = new Map<string, FactualityJudgement[]>();
  for await (const { number, text } of readLines(readText(fileSource(path)), MAX_LINE_LENGTH)) {
    const line = text.trim();
    if (line === "" || line === COLUMNS.replaceAll(", ", "\t")) continue;
    const [, id, word, verdicts, confidences] = ROW.exec(line) ?? [];
    if (id === undefined || verdicts!.length !== confidences!.length) {
      throw new FramespanError(
        "INVALID_INPUT",
        `Line ${number} of ${path} is not a factuality judgement: expected the columns ${COLUMNS}, parted by tabs.`,
      );
    }
    const answers = verdicts!.split(",").map((verdict, worker) => ({
      happened: verdict === "1",
      confidence: Number(confidences!.split(",")[worker]),
    }));
    sentences.set(id, [...(sentences.get(id) ?? []), { token: Number(word) - 1, answers }]);
  }
  if (sentences.size === 0) throw new FramespanError("INVALID_INPUT", `${path} has no judgements.`);
  return sentences;
}
