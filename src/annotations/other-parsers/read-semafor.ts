import { z } from "zod";
import { FramespanError } from "../../errors.js";
import { readJsonLines } from "../../input/read-json-lines.js";
import { validate } from "../../validate.js";
import type { TokenSentence } from "./token-sentence.js";

const namedSpans = z.object({
  name: z.string(),
  spans: z.array(z.object({ start: z.int().min(0), end: z.int() })).min(1),
});

const lineSchema = z.object({
  frames: z.array(
    z.object({
      target: namedSpans,
      annotationSets: z.array(z.object({ rank: z.number().default(0), frameElements: z.array(namedSpans) })),
    }),
  ),
  tokens: z.array(z.string()),
});

/**
 * Reads SEMAFOR's JSON. Of a target's k best sets of arguments, only the top one is kept. SEMAFOR's scores
 * are not probabilities, so they are not read as confidences.
 */
export async function readSemafor(chunks: AsyncIterable<string>, source: string): Promise<TokenSentence[]> {
  const sentences: TokenSentence[] = [];
  for await (const line of readJsonLines(chunks, source)) {
    if ("error" in line) throw line.error;
    const invalid = (problem: string): FramespanError =>
      new FramespanError(
        "INVALID_INPUT",
        `Line ${line.number} of ${source} is not SEMAFOR's JSON: ${problem}.`,
      );
    const { frames, tokens } = validate(lineSchema, line.value, invalid);
    const checked = ({ spans }: z.infer<typeof namedSpans>): typeof spans => {
      const stray = spans.find(({ start, end }) => start >= end || end > tokens.length);
      if (!stray) return spans;
      throw invalid(`the span from ${stray.start} to ${stray.end} is no run of its ${tokens.length} tokens`);
    };
    sentences.push({
      line: line.number,
      number: sentences.length,
      tokens,
      frames: frames.map(({ target, annotationSets }) => {
        const [best] = annotationSets.toSorted((left, right) => left.rank - right.rank);
        return {
          frame: target.name,
          target: checked(target),
          arguments: (best?.frameElements ?? []).map((each) => ({ role: each.name, spans: checked(each) })),
        };
      }),
    });
  }
  return sentences;
}
