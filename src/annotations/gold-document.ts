import type { FullTextSentence } from "../corpora/annotation.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { type Offsets, type Span, spanOf } from "../text/span.js";
import { tokenize } from "../text/tokenize.js";

/** A sentence of FrameNet as a Document. It has none of the keys that are read off a dependency tree. */
export function goldDocument({ id, text, frames, document }: FullTextSentence, lexicon: Lexicon): object {
  const withText = (spans: readonly Offsets[]): Span[] => spans.map((span) => spanOf(text, span));
  const instances = frames.map(({ frame, lexicalUnit, target, arguments: filled }) => ({
    frame,
    lexicalUnit: lexicalUnit ?? null,
    confidence: 1,
    target: withText(target),
    arguments: filled.map(({ role, spans }) => ({
      role,
      coreType: lexicon.role(frame, role)?.coreType ?? null,
      confidence: 1,
      spans: withText(spans),
    })),
  }));
  return {
    id,
    text,
    metadata: { document },
    model: `framenet@${lexicon.inventory.release}`,
    sentences: [{ start: 0, end: text.length, text, tokens: tokenize(text), frames: instances }],
  };
}
