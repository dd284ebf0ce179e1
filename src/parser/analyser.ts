import type { Lexicon } from "../lexicon/lexicon.js";
import type { Decoding } from "../models/manifest.js";
import type { ScoredFrame, ScoredTarget, SentenceWindow, System } from "../models/system.js";
import { targetsInCore } from "../models/windows.js";
import { byPosition } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";
import type { AnalysedArgument, AnalysedInstance, Analysis, GivenTarget, SentenceJob } from "./analysis.js";
import type { JointDecoder } from "./joint-decoder.js";
import { type FrameRules, looseRulesOf, rulesOf, type WeighedFrame, weighFrame } from "./joint-problem.js";

/** The most targets that are scored and decoded together, which bounds memory. Few real sentences have more. */
const TARGETS_AT_ONCE = 32;

/**
 * Analyses one sentence, window by window. The system gives probabilities for targets, frames and arguments,
 * and this class chooses among them: targets greedily, then frames and arguments together with the joint
 * decoder.
 */
export class Analyser {
  readonly #rules: FrameRules[];

  constructor(
    private readonly system: System,
    private readonly decoder: JointDecoder,
    private readonly decoding: Decoding,
    lexicon: Lexicon,
  ) {
    this.#rules = lexicon.inventory.frames.map(decoding.constraints === false ? looseRulesOf : rulesOf);
  }

  async analyse({ tokens, targets, alternatives }: SentenceJob): Promise<Analysis> {
    const syntax: TokenSyntax[] = [];
    const instances: AnalysedInstance[] = [];
    const taken = new Set<number>();
    for await (const window of this.system.read(tokens)) {
      joinTree(syntax, window.syntax);
      if (!targets) {
        const found = this.#chooseTargets(await window.scoreTargets(), taken);
        while (found.length > 0)
          instances.push(...(await this.#decode(window, found.splice(0, TARGETS_AT_ONCE))));
        continue;
      }
      const places = targetsInCore(
        window.core,
        targets.map((target) => target.tokens),
      );
      while (places.length > 0) {
        const part = places.splice(0, TARGETS_AT_ONCE);
        const analysed = await this.#decode(
          window,
          await scoreGiven(
            window,
            part.map((place) => targets[place]!),
          ),
        );
        for (const [index, place] of part.entries()) instances[place] = analysed[index]!;
      }
    }
    return {
      syntax,
      instances: instances.map((instance) => ({
        ...instance,
        alternatives: instance.alternatives.slice(0, alternatives),
      })),
    };
  }

  /**
   * Picks targets greedily by probability, down to the bundle's threshold, so that no two share a token.
   *
   * @param taken The tokens of the targets picked so far, in this window and earlier ones. It is added to.
   */
  #chooseTargets(candidates: ScoredTarget[], taken: Set<number>): ScoredTarget[] {
    const chosen: ScoredTarget[] = [];
    for (const candidate of candidates.toSorted((left, right) => right.probability - left.probability)) {
      if (candidate.probability < this.decoding.targetThreshold) break;
      if (candidate.tokens.some((token) => taken.has(token))) continue;
      for (const token of candidate.tokens) taken.add(token);
      chosen.push(candidate);
    }
    return chosen.sort((left, right) => left.tokens[0]! - right.tokens[0]!);
  }

  /** Scores arguments under each target's likeliest frames, and has the joint decoder choose among them. */
  async #decode(window: SentenceWindow, targets: ScoredTarget[]): Promise<AnalysedInstance[]> {
    const { maxFrames, minFrameRatio } = this.decoding;
    const contenders = targets.map(({ frames }) =>
      frames
        .slice(0, maxFrames)
        .filter(({ probability }) => probability >= minFrameRatio * frames[0]!.probability),
    );
    const scored = await window.scoreArguments(
      targets.map(({ tokens }, target) => ({
        tokens,
        frames: contenders[target]!.map(({ frame }) => frame),
      })),
    );
    const weighed = scored.map(({ spans, frames }, target) => ({
      frames: contenders[target]!.map(({ frame, probability }, index) =>
        weighFrame(probability, this.#rules[frame]!, spans, frames[index]!, this.decoding),
      ),
    }));
    return this.decoder({ targets: weighed }).targets.map((choice, target) => {
      const { tokens, probability, frames } = targets[target]!;
      const alternatives = frames.map((candidate) => ({
        frame: candidate.frame,
        unit: candidate.unit,
        probability: probability * candidate.probability,
      }));
      const [winner] = alternatives.splice(choice.frame, 1);
      const { candidates } = weighed[target]!.frames[choice.frame]!;
      const chosen = choice.candidates.map((candidate) => candidates[candidate]!);
      return { ...winner!, tokens, alternatives, arguments: argumentsOf(chosen) };
    });
  }
}

/**
 * Appends a window's tree to the sentence's. A later window's root is attached to the first root as
 * `parataxis`, so that the sentence has one root.
 */
function joinTree(sentence: TokenSyntax[], window: readonly TokenSyntax[]): void {
  const offset = sentence.length;
  if (offset === 0) return void sentence.push(...window);
  const root = sentence.findIndex(({ head }) => head === null);
  for (const token of window) {
    if (token.head !== null) sentence.push({ ...token, head: token.head + offset });
    else sentence.push(root < 0 ? token : { ...token, head: root, relation: "parataxis" });
  }
}

/**
 * Scores the frames of given targets. Where the caller gave the frame too, it is the only one, at probability
 * 1.
 */
async function scoreGiven(window: SentenceWindow, given: GivenTarget[]): Promise<ScoredTarget[]> {
  const scored = await window.scoreTargets(given.map(({ tokens }) => tokens));
  return scored.map((target, index) => {
    const { frame } = given[index]!;
    if (frame === undefined) return target;
    const kept: ScoredFrame = {
      frame,
      probability: 1,
      unit: target.frames.find((other) => other.frame === frame)?.unit,
    };
    return { ...target, frames: [kept] };
  });
}

/**
 * Merges the chosen candidates into one argument for each role, whose probability is that of its least likely
 * span.
 */
function argumentsOf(chosen: WeighedFrame["candidates"]): AnalysedArgument[] {
  const roles = new Set(chosen.map(({ role }) => role));
  return Array.from(roles, (role) => {
    const own = chosen.filter((candidate) => candidate.role === role);
    const probability = Math.min(...own.map((candidate) => candidate.probability));
    return { role, probability, spans: own.flatMap(({ spans }) => spans).sort(byPosition) };
  }).sort((left, right) => byPosition(left.spans[0]!, right.spans[0]!));
}
