import type { FrameInstance, Sentence } from "../parser/document.js";
import { type Offsets, type Span, tokensUnder } from "../text/span.js";
import { isPlaceholder, type Output, type OutputOptions } from "./output.js";

/** SEMAFOR's JSON: a line for each sentence, whose offsets count tokens. A failed record keeps its line. */
export function semaforOutput(options: OutputOptions): Output {
  return {
    *write(part) {
      if (isPlaceholder(part, options))
        yield `${JSON.stringify({ frames: [], tokens: [], ...("error" in part && part) })}\n`;
      if ("error" in part) return;
      for (const sentence of part.sentences) {
        const frames = sentence.frames.map((instance) => frameOf(instance, sentence));
        yield `${JSON.stringify({ frames, tokens: sentence.tokens.map(({ text }) => text) })}\n`;
      }
    },
  };
}

function frameOf({ frame, target, confidence, arguments: filled }: FrameInstance, { tokens }: Sentence) {
  const runsUnder = (spans: readonly Offsets[]): Span[] => {
    const runs: Span[] = [];
    for (const place of tokensUnder(tokens, spans)) {
      const [last, { text }] = [runs.at(-1), tokens[place]!];
      if (last?.end === place) Object.assign(last, { end: place + 1, text: `${last.text} ${text}` });
      else runs.push({ start: place, end: place + 1, text });
    }
    return runs;
  };
  // The neighbouring words of a target are one span. The pieces of an argument stay apart, as the metric has them.
  const frameElements = filled.map(({ role, spans }) => ({
    name: role,
    spans: spans.flatMap((span) => runsUnder([span])),
  }));
  return {
    target: { name: frame, spans: runsUnder(target) },
    annotationSets: [{ rank: 0, score: confidence, frameElements }],
  };
}
