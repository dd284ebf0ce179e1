import { integers, rowOf } from "../../runtime/graph.js";
import { moved, type Offsets } from "../../text/span.js";
import { type NounPhrase, nounPhrasesOf } from "../noun-phrases.js";
import { softmax } from "../softmax.js";
import { MENTION_VECTOR_SCALE, type ScoredMention } from "../system.js";
import { Tree } from "../tree.js";
import type { Graphs } from "./graphs.js";
import type { EncodedWindow } from "./target-scorer.js";

/**
 * Scores the noun phrases of a window's core, in the order of their heads. The tree proposes the spans that
 * each may have, and the network picks one. So a name that the network doubts can still be linked.
 */
export async function findMentions(
  graphs: Required<Pick<Graphs, "mention-spans" | "mentions">>,
  { encoding, core, forms, syntax }: EncodedWindow,
): Promise<ScoredMention[]> {
  const phrases = nounPhrasesOf(new Tree(syntax));
  if (phrases.length === 0) return [];
  const { scores } = await graphs["mention-spans"](encoding);
  const scoreOf = ({ start, end }: Offsets): number => scores.data[start * forms.length + end - 1]!;
  const bestSpanOf = ({ starts, ends }: NounPhrase): Offsets =>
    starts
      .flatMap((start) => ends.map((end) => moved({ start, end }, core.start)))
      .reduce((best, span) => (scoreOf(span) > scoreOf(best) ? span : best));
  const chosen = phrases
    .map((phrase) => ({ phrase, span: bestSpanOf(phrase) }))
    .filter(({ phrase, span }) => phrase.isSure || scoreOf(span) > 0);
  if (chosen.length === 0) return [];

  const { types, vectors } = await graphs.mentions({
    ...encoding,
    sentences: integers(chosen.map(() => 0)),
    firsts: integers(chosen.map(({ span }) => span.start)),
    lasts: integers(chosen.map(({ span }) => span.end - 1)),
  });
  return chosen.map(({ phrase, span }, index) => {
    const typeScores = rowOf(types, index);
    const type = typeScores.indexOf(Math.max(...typeScores));
    return {
      start: span.start,
      end: span.end,
      head: phrase.head + core.start,
      isGroup: phrase.isGroup,
      probability: 1 / (1 + Math.exp(-scoreOf(span))),
      type,
      typeProbability: softmax(typeScores)[type]!,
      vector: Array.from(rowOf(vectors, index), (value) => Math.round(value * MENTION_VECTOR_SCALE)),
    };
  });
}
