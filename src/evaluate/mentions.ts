import type { MentionSentence } from "../corpora/mentions/document.js";
import type { Parser } from "../host/parser.js";
import { MENTION_TYPES } from "../lexicon/mention-types.js";
import { isLikelyMention } from "../models/system.js";
import { type Rates, ratesOf, sum } from "./tally.js";

export interface MentionReport {
  /** A mention is right if its span is exactly a gold one. */
  mentions: Rates;
  /** The same, where its type must be right too. */
  typedMentions: Rates;
}

/** Finds the mentions of sentences from their gold tokens, and scores them. */
export async function scoreMentions(
  parser: Parser,
  gold: readonly MentionSentence[],
): Promise<MentionReport> {
  const analyses = await parser.analyse(
    gold.map(({ words }) => ({ tokens: words, targets: [], alternatives: 0, mentions: true })),
  );
  const ratesWith = (needsType: boolean): Rates => {
    const points = gold.map(({ mentions }, index) => {
      const found = analyses[index]!.mentions.filter(isLikelyMention);
      const right = found.filter(({ start, end, type }) =>
        mentions.some(
          (truth) =>
            truth.start === start && truth.end === end && (!needsType || truth.type === MENTION_TYPES[type]),
        ),
      );
      return { matched: right.length, predicted: found.length, gold: mentions.length };
    });
    return ratesOf(sum(points));
  };
  return { mentions: ratesWith(false), typedMentions: ratesWith(true) };
}
