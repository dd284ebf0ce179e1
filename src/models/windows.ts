import { moved, type Offsets } from "../text/span.js";
import type { ScoredSpans, SentenceWindow } from "./system.js";

/**
 * Renumbers a window's tokens, so that its token 0 becomes token `distance`. A system scores a window in the
 * window's own numbers, and this is the one place where those are converted to and from the sentence's.
 *
 * @param length How many tokens the window has. A given target that runs past them is cut short.
 */
export function shiftWindow(window: SentenceWindow, distance: number, length = Infinity): SentenceWindow {
  const inward = (tokens: number[]): number[] =>
    tokens.map((token) => token - distance).filter((token) => token < length);
  const outward = (tokens: number[]): number[] => tokens.map((token) => token + distance);
  const withSpansMoved = (scored: ScoredSpans): ScoredSpans => ({
    ...scored,
    spans: scored.spans.map((span) => moved(span, distance)),
  });
  const { predicates, findMentions } = window;
  return {
    core: moved(window.core, distance),
    syntax: window.syntax,
    async scoreTargets(given) {
      const scored = await window.scoreTargets(given?.map(inward));
      return scored.map((target) => ({ ...target, tokens: outward(target.tokens) }));
    },
    async scoreArguments(targets) {
      const scored = await window.scoreArguments(
        targets.map((target) => ({ ...target, tokens: inward(target.tokens) })),
      );
      return scored.map((target) => ({
        ...withSpansMoved(target),
        predicate: target.predicate && withSpansMoved(target.predicate),
      }));
    },
    predicates: predicates?.map((found) => ({ ...found, tokens: outward(found.tokens) })),
    findMentions:
      findMentions &&
      (async () =>
        (await findMentions()).map((found) => ({
          ...found,
          ...moved(found, distance),
          head: found.head + distance,
        }))),
  };
}

/** The indices of the targets that a window is responsible for: those whose first token is in its core. */
export function targetsInCore({ start, end }: Offsets, targets: readonly (readonly number[])[]): number[] {
  return [...targets.keys()].filter((index) => targets[index]![0]! >= start && targets[index]![0]! < end);
}
