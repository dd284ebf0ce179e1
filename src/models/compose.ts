import type { TokenSyntax } from "../text/syntax.js";
import { damaged } from "./bundle.js";
import type { Stage } from "./manifest.js";
import type { ScoredFrame, ScoredTarget, SentenceWindow, System, SystemContext } from "./system.js";
import { shiftWindow, targetsInCore } from "./windows.js";

export interface ParsedTokens {
  tokens: readonly string[];
  syntax: readonly TokenSyntax[];
}

export type TargetCandidate = Omit<ScoredTarget, "frames">;

/** The stages that a system provides for one sentence. Those that it lacks come from its lenders. */
export interface OwnStages extends Pick<SentenceWindow, "scoreArguments"> {
  findTargets?(): Promise<TargetCandidate[]>;
  /** For each target, at least one frame, likeliest first. */
  scoreFrames?(targets: readonly number[][]): Promise<ScoredFrame[][]>;
}

/**
 * Builds a `System` from one that has only some stages of its own, taking the rest from the bundle's lenders.
 * Syntax is always borrowed, and `stagesOf` is given the core of each of the lender's windows as if it were a
 * sentence.
 */
export function compose(
  { bundle, lexicon, lenders }: SystemContext,
  stagesOf: (sentence: ParsedTokens) => OwnStages,
): System {
  function lenderOf(stage: Stage): System {
    const lender = lenders[stage];
    if (!lender) throw damaged(bundle.folder, `its manifest names no bundle for ${stage}`);
    return lender.system;
  }
  const syntaxLender = lenderOf("syntax");

  /** A later lender may have appended lexical units, which this bundle has no names for. */
  function inOwnLexicon(scored: ScoredFrame): ScoredFrame {
    const isUnknown = scored.unit !== undefined && scored.unit >= lexicon.inventory.units.length;
    return isUnknown ? { ...scored, unit: undefined } : scored;
  }

  /** Scores the core of the syntax lender's window as if it were a whole sentence, with tokens counted from 0. */
  function windowOver(lent: SentenceWindow, tokens: readonly string[]): SentenceWindow {
    const own = stagesOf({ tokens, syntax: lent.syntax });
    const borrow = async (stage: Stage, given?: readonly number[][]): Promise<ScoredTarget[]> => {
      if (lenderOf(stage) !== syntaxLender) return scoreTargetsWith(lenderOf(stage), tokens, given);
      // The lender's window reaches beyond its core, and so may a target that it finds.
      return (await lent.scoreTargets(given)).map((target) => ({
        ...target,
        tokens: target.tokens.filter((token) => token < tokens.length),
      }));
    };
    const likelyTargets = async (): Promise<TargetCandidate[]> =>
      (await (own.findTargets?.() ?? borrow("targets"))).filter(
        ({ probability }) => probability >= bundle.manifest.decoding.targetThreshold,
      );
    const framesOf = async (targets: number[][]): Promise<ScoredFrame[][]> =>
      own.scoreFrames?.(targets) ??
      (await borrow("frames", targets)).map(({ frames }) => frames.map(inOwnLexicon));
    return {
      core: lent.core,
      syntax: lent.syntax,
      async scoreTargets(given) {
        const targets =
          given?.map((target) => ({ tokens: target, probability: 1 })) ?? (await likelyTargets());
        const frames = targets.length > 0 ? await framesOf(targets.map((target) => target.tokens)) : [];
        return targets.map((target, index) => ({ ...target, frames: frames[index]! }));
      },
      scoreArguments: own.scoreArguments,
    };
  }

  async function* read(sentence: readonly string[]): AsyncGenerator<SentenceWindow> {
    for await (const lent of syntaxLender.read(sentence)) {
      const { start, end } = lent.core;
      yield shiftWindow(
        windowOver(shiftWindow(lent, -start), sentence.slice(start, end)),
        start,
        end - start,
      );
    }
  }
  return { read };
}

/** `SentenceWindow.scoreTargets` for a whole sentence, over however many windows the system reads it in. */
async function scoreTargetsWith(
  system: System,
  tokens: readonly string[],
  given: readonly number[][] | undefined,
): Promise<ScoredTarget[]> {
  const scored: ScoredTarget[] = [];
  for await (const window of system.read(tokens)) {
    if (!given) {
      scored.push(...(await window.scoreTargets()));
      continue;
    }
    const places = targetsInCore(window.core, given);
    if (places.length === 0) continue;
    const own = await window.scoreTargets(places.map((place) => given[place]!));
    for (const [index, place] of places.entries()) scored[place] = own[index]!;
  }
  return scored;
}
