import { type Feeds, integers, rowOf } from "../../runtime/graph.js";
import { moved, type Offsets } from "../../text/span.js";
import { type NounPhrase, nounPhrasesOf } from "../noun-phrases.js";
import { softmax } from "../softmax.js";
import { MENTION_VECTOR_SCALE, type ScoredMention } from "../system.js";
import { Tree } from "../tree.js";
import type { Encoding } from "./encoder.js";
import type { Graphs } from "./graphs.js";
import type { EncodedWindow } from "./target-scorer.js";

/**
 * Scores the noun phrases of a window's core, in the order of their heads. The tree proposes the spans that
 * each may have, and the network picks one. So a name that the network doubts can still be linked.
 */
export async function findMentions(
  graphs: Required<Pick<Graphs, "mention-spans" | "mentions">>,
  { encoding, core, syntax }: EncodedWindow,
): Promise<ScoredMention[]> {
  const phrases = nounPhrasesOf(new Tree(syntax));
  if (phrases.length === 0) return [];
  const spans: Offsets[] = [];
  for (const { starts, ends } of phrases)
    for (const start of starts) for (const end of ends) spans.push(moved({ start, end }, core.start));
  const { scores } = await graphs["mention-spans"](feedsOf(encoding, spans));
  const chosen: { phrase: NounPhrase; span: Offsets; score: number }[] = [];
  let next = 0;
  for (const phrase of phrases) {
    let best = next;
    for (const last = next + phrase.starts.length * phrase.ends.length; next < last; next++)
      if (scores.data[next]! > scores.data[best]!) best = next;
    const score = scores.data[best]!;
    if (phrase.isSure || score > 0) chosen.push({ phrase, span: spans[best]!, score });
  }
  if (chosen.length === 0) return [];

  const { types, vectors } = await graphs.mentions(
    feedsOf(
      encoding,
      chosen.map(({ span }) => span),
    ),
  );
  return chosen.map(({ phrase, span, score }, index) => {
    const byType = softmax(rowOf(types, index));
    const typeProbability = Math.max(...byType);
    const vector: number[] = [];
    for (const value of rowOf(vectors, index)) vector.push(Math.round(value * MENTION_VECTOR_SCALE) | 0);
    return {
      start: span.start,
      end: span.end,
      head: phrase.head + core.start,
      isGroup: phrase.isGroup,
      probability: 1 / (1 + Math.exp(-score)),
      type: byType.indexOf(typeProbability),
      typeProbability,
      vector,
    };
  });
}

function feedsOf({ tokens, pairs }: Encoding, spans: readonly Offsets[]): Feeds {
  return {
    tokens,
    pairs,
    sentences: integers(spans.map(() => 0)),
    firsts: integers(spans.map(({ start }) => start)),
    lasts: integers(spans.map(({ end }) => end - 1)),
  };
}
