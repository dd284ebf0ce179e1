import { integers, rowOf } from "../../runtime/graph.js";
import type { Offsets } from "../../text/span.js";
import type { ScoredMention } from "../system.js";
import type { Graphs } from "./graphs.js";
import type { EncodedWindow } from "./target-scorer.js";

/** The log-odds above which a span is a mention. */
const THRESHOLD = -0.4;

/** Finds the mentions within a window's core, in the order of the text, with the longer first. They may nest. */
export async function findMentions(
  graphs: Required<Pick<Graphs, "mention-spans" | "mentions">>,
  { encoding, core, forms }: EncodedWindow,
): Promise<ScoredMention[]> {
  const { scores } = await graphs["mention-spans"](encoding);
  const likely: (Offsets & { score: number })[] = [];
  for (let start = core.start; start < core.end; start++) {
    for (let end = start + 1; end <= core.end; end++) {
      const score = scores.data[start * forms.length + end - 1]!;
      if (score > THRESHOLD) likely.push({ start, end, score });
    }
  }
  const spans: typeof likely = [];
  for (const span of likely.sort((left, right) => right.score - left.score))
    if (!spans.some((other) => crosses(span, other) || crosses(other, span))) spans.push(span);
  if (spans.length === 0) return [];
  spans.sort((left, right) => left.start - right.start || right.end - left.end);

  const { types, vectors } = await graphs.mentions({
    ...encoding,
    sentences: integers(spans.map(() => 0)),
    firsts: integers(spans.map(({ start }) => start)),
    lasts: integers(spans.map(({ end }) => end - 1)),
  });
  return spans.map(({ start, end, score }, index) => {
    const typeScores = rowOf(types, index);
    return {
      start,
      end,
      probability: 1 / (1 + Math.exp(-score)),
      type: typeScores.indexOf(Math.max(...typeScores)),
      vector: Array.from(rowOf(vectors, index)),
    };
  });
}

/** Whether the second span begins inside the first and ends after it. */
function crosses(first: Offsets, second: Offsets): boolean {
  return first.start < second.start && second.start < first.end && first.end < second.end;
}
