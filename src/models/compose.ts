import { moved } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";
import { damaged } from "./bundle.js";
import type { Stage } from "./manifest.js";
import type { FrameOdds, Passage, System, SystemContext, TargetOdds } from "./system.js";

export interface ParsedTokens {
  tokens: readonly string[];
  syntax: readonly TokenSyntax[];
}

export type TargetCandidate = Omit<TargetOdds, "frames">;

/** The stages that a system provides for one sentence. Those that it lacks come from its lenders. */
export interface OwnStages extends Pick<Passage, "scoreArguments"> {
  findTargets?(): Promise<TargetCandidate[]>;
  /** For each target, at least one frame, likeliest first. */
  scoreFrames?(targets: readonly number[][]): Promise<FrameOdds[][]>;
}

/** Makes a system of one that works on another bundle's trees. It sees each passage as a sentence. */
export function compose(
  { bundle, lenders }: SystemContext,
  stagesOf: (sentence: ParsedTokens) => OwnStages,
): System {
  function lenderOf(stage: Stage): System {
    const lender = lenders[stage];
    if (!lender) throw damaged(bundle.folder, `its manifest names no bundle for ${stage}`);
    return lender;
  }
  const syntaxLender = lenderOf("syntax");

  async function* read(sentence: readonly string[]): AsyncGenerator<Passage> {
    for await (const passage of syntaxLender.read(sentence)) {
      const { core, syntax } = passage;
      const tokens = sentence.slice(core.start, core.end);
      const own = stagesOf({ tokens, syntax });
      const inward = (target: number[]): number[] =>
        target.filter((token) => token < core.end).map((token) => token - core.start);
      const outward = (target: number[]): number[] => target.map((token) => token + core.start);

      const borrow = async (stage: Stage, given?: readonly number[][]): Promise<TargetOdds[]> => {
        if (lenderOf(stage) !== syntaxLender) return scoreTargetsWith(lenderOf(stage), tokens, given);
        const odds = await passage.scoreTargets(given?.map(outward));
        return odds.map((target) => ({ ...target, tokens: inward(target.tokens) }));
      };
      const likelyTargets = async (): Promise<TargetCandidate[]> =>
        (await (own.findTargets?.() ?? borrow("targets"))).filter(
          ({ probability }) => probability >= bundle.manifest.decoding.targetThreshold,
        );
      const framesOf = async (targets: number[][]): Promise<FrameOdds[][]> =>
        own.scoreFrames?.(targets) ?? (await borrow("frames", targets)).map(({ frames }) => frames);

      yield {
        core,
        syntax,
        async scoreTargets(given) {
          const targets =
            given?.map((target) => ({ tokens: inward(target), probability: 1 })) ?? (await likelyTargets());
          const frames = targets.length > 0 ? await framesOf(targets.map((target) => target.tokens)) : [];
          return targets.map((target, index) => ({
            tokens: outward(target.tokens),
            probability: target.probability,
            frames: frames[index]!,
          }));
        },
        async scoreArguments(targets) {
          const odds = await own.scoreArguments(
            targets.map((target) => ({ ...target, tokens: inward(target.tokens) })),
          );
          return odds.map((target) => ({
            ...target,
            spans: target.spans.map((span) => moved(span, core.start)),
          }));
        },
      };
    }
  }
  return { read };
}

/** `Passage.scoreTargets` for a whole sentence, however the system cuts it. */
async function scoreTargetsWith(
  system: System,
  tokens: readonly string[],
  given: readonly number[][] | undefined,
): Promise<TargetOdds[]> {
  const odds: TargetOdds[] = [];
  for await (const passage of system.read(tokens)) {
    if (!given) {
      odds.push(...(await passage.scoreTargets()));
      continue;
    }
    const { start, end } = passage.core;
    const places = [...given.keys()].filter((place) => given[place]![0]! >= start && given[place]![0]! < end);
    if (places.length === 0) continue;
    const scored = await passage.scoreTargets(places.map((place) => given[place]!));
    for (const [index, place] of places.entries()) odds[place] = scored[index]!;
  }
  return odds;
}
