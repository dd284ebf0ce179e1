import type { FrameInstance, Token } from "../parser/document.js";
import { tokensUnder } from "../text/span.js";
import { isPlaceholder, type Output, type OutputOptions } from "./output.js";
import { printable } from "./pretty.js";

/** How FrameNet ends the name of a lexical unit, for the tags of Universal Dependencies. The rest are nouns. */
const UNIT_ENDINGS: Record<string, string> = {
  VERB: "v",
  AUX: "v",
  ADJ: "a",
  ADV: "adv",
  ADP: "prep",
  NUM: "num",
};

/**
 * Writes open-sesame's CoNLL-2009: a block for each instance. A sentence with no instance writes nothing, but
 * uses up its number.
 */
export function conll09Output(options: OutputOptions): Output {
  let number = 0;
  return {
    *write(part) {
      if (isPlaceholder(part, options)) number++;
      if ("error" in part) return;
      for (const { tokens, frames } of part.sentences) {
        const words = tokens.map((token, place) => wordColumns(token, place, number));
        for (const instance of frames) yield blockOf(instance, tokens, words);
        number++;
      }
    },
  };
}

/** ID FORM LEMMA PLEMMA POS PPOS SENT# PFEAT HEAD PHEAD DEPREL PDEPREL, of which those with no P are for gold values. */
function wordColumns({ text, lemma, tag, head, relation }: Token, place: number, sentence: number): string {
  const parent = head === null ? 0 : head + 1;
  return `${place + 1}\t${cell(text)}\t_\t${cell(lemma)}\t_\t${tag}\t${sentence}\t_\t_\t${parent}\t_\t${relation}`;
}

function blockOf(instance: FrameInstance, tokens: readonly Token[], words: readonly string[]): string {
  const target = tokensUnder(tokens, instance.target);
  // open-sesame knows a target by its lexical unit, so one that FrameNet lacks is named after its words.
  const unit =
    instance.lexicalUnit ??
    `${target.map((place) => tokens[place]!.lemma).join(" ")}.${UNIT_ENDINGS[tokens[target[0]!]!.tag] ?? "n"}`;
  const evoked = new Map(target.map((place) => [place, `${cell(unit)}\t${instance.frame}`]));
  const labels = new Map<number, string>();
  for (const { role, spans } of instance.arguments) {
    for (const under of spans.map((span) => tokensUnder(tokens, [span]))) {
      for (const place of under)
        labels.set(place, `${under.length === 1 ? "S" : place === under[0] ? "B" : "I"}-${role}`);
    }
  }
  const rows = words.map(
    (word, place) => `${word}\t${evoked.get(place) ?? "_\t_"}\t${labels.get(place) ?? "O"}\n`,
  );
  return `${rows.join("")}\n`;
}

/** Makes a token safe for a column, since one that a caller gave may hold a tab or a line break. */
function cell(text: string): string {
  return printable(text).trim() || "_";
}
