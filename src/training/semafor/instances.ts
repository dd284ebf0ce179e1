import type { AnnotatedSentence } from "../../corpora/annotation.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { type Offsets, tokensUnder } from "../../text/span.js";
import type { ParsedText } from "../add-trees.js";

export type ParsedSentence = AnnotatedSentence & ParsedText;

/** A gold instance in tokens and numbers. */
export interface TokenInstance {
  tokens: number[];
  frame: number;
  /** The span of each role of the frame, if it has one. */
  spans: (Offsets | undefined)[];
}

/**
 * A sentence's gold instances, in tokens. If a target is annotated twice, the last is kept. As in Section 5,
 * adjacent spans of a role are merged. The model gives a role only one span, so of spans that lie apart it
 * learns the first.
 */
export function instancesOf({ frames, tokens }: ParsedSentence, lexicon: Lexicon): TokenInstance[] {
  const instances = new Map<string, TokenInstance>();
  for (const instance of frames) {
    const target = tokensUnder(tokens, instance.target);
    const frame = lexicon.frameIndex(instance.frame);
    if (frame === undefined || target.length === 0) continue;
    const spans = lexicon.inventory.frames[frame]!.roles.map(({ name }) =>
      firstRun(
        tokensUnder(
          tokens,
          instance.arguments.flatMap(({ role, spans }) => (role === name ? spans : [])),
        ),
      ),
    );
    instances.set(target.join(), { tokens: target, frame, spans });
  }
  return [...instances.values()];
}

function firstRun(tokens: readonly number[]): Offsets | undefined {
  const [start] = tokens;
  if (start === undefined) return undefined;
  return { start, end: start + tokens.filter((token, place) => token === start + place).length };
}

/**
 * Whether an exemplar has any argument, since Section 5 drops those that have none. Those that are also in
 * the full text were dropped earlier.
 */
export function hasArguments({ frames }: AnnotatedSentence): boolean {
  return frames.some((instance) => instance.arguments.length > 0);
}
