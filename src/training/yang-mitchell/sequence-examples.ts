import type { RoleRows } from "../../models/yang-mitchell/role-rows.js";
import { marksOf } from "../../models/yang-mitchell/sequence-features.js";
import type { TrainingSentence } from "./training-sentences.js";
import type { Row } from "./write-columns.js";

/** Seq's examples: one for each instance, with its arguments as BIO labels. */
export function* sequenceExamples(
  sentences: Iterable<TrainingSentence>,
  { ofFrames }: RoleRows,
): Generator<Row> {
  for (const { words, candidates } of sentences) {
    for (const { tokens, gold } of candidates) {
      if (!gold) continue;
      const labels = words.pieceCounts.map(() => 0);
      for (const [role, start, end] of gold.arguments) {
        labels[start] = 2 * role + 1;
        labels.fill(2 * role + 2, start + 1, end);
      }
      yield {
        ...words,
        marks: marksOf(tokens, words),
        roles: ofFrames[gold.frame]!,
        labels,
        arguments: gold.arguments.flat(),
      };
    }
  }
}
