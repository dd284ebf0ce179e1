import type { AnnotatedSentence } from "../corpora/annotation.js";

/**
 * Orders exemplars so that a partial epoch, which takes a prefix of them, covers the most. Any prefix samples
 * each lexical unit in proportion to the square root of its count, and prefers short sentences with many
 * roles.
 */
export function broadestFirst<Sentence extends AnnotatedSentence>(
  exemplars: readonly Sentence[],
): Sentence[] {
  const byUnit = new Map<string, Sentence[]>();
  for (const sentence of exemplars) {
    const unit = `${sentence.frames[0]!.frame} ${sentence.frames[0]!.lexicalUnit}`;
    if (!byUnit.get(unit)?.push(sentence)) byUnit.set(unit, [sentence]);
  }
  const cost = ({ text, frames }: AnnotatedSentence): number =>
    (text.length + 100) / (frames[0]!.arguments.length + 2);
  return [...byUnit.values()]
    .flatMap((own) =>
      own
        .sort((left, right) => cost(left) - cost(right))
        .map((sentence, rank) => ({ sentence, turn: (rank + 0.5) / Math.sqrt(own.length) })),
    )
    .sort((left, right) => left.turn - right.turn)
    .map(({ sentence }) => sentence);
}
