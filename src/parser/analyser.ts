import type { Lexicon } from "../lexicon/lexicon.js";
import type { Decoding } from "../models/manifest.js";
import type {
  ScoredFrame,
  ScoredMention,
  ScoredPredicate,
  ScoredSpans,
  ScoredTarget,
  SentenceWindow,
  System,
} from "../models/system.js";
import { targetsInCore } from "../models/windows.js";
import { byPosition } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";
import type {
  AnalysedArgument,
  AnalysedInstance,
  AnalysedPredicate,
  Analysis,
  GivenTarget,
  SentenceJob,
} from "./analysis.js";
import { analyseAroundAsides } from "./around-asides.js";
import type { JointDecoder } from "./joint-decoder.js";
import {
  type FrameRules,
  looseRulesOf,
  rulesOf,
  rulesOfRoleset,
  type WeighedFrame,
  weighFrame,
} from "./joint-problem.js";
import { inBatches, scoreSharedArguments } from "./shared-arguments.js";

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
    private readonly lexicon: Lexicon,
  ) {
    this.#rules = lexicon.inventory.frames.map(decoding.constraints === false ? looseRulesOf : rulesOf);
  }

  analyse(job: SentenceJob): Promise<Analysis> {
    return analyseAroundAsides(job, (words) => this.#analyse(words));
  }

  async #analyse({ tokens, targets, alternatives, mentions: wantsMentions }: SentenceJob): Promise<Analysis> {
    const syntax: TokenSyntax[] = [];
    const instances: AnalysedInstance[] = [];
    const predicates: AnalysedPredicate[] = [];
    const mentions: ScoredMention[] = [];
    const taken = new Set<number>();
    for await (const window of this.system.read(tokens)) {
      joinTree(syntax, window.syntax);
      if (wantsMentions) mentions.push(...((await window.findMentions?.()) ?? []));
      const found = window.predicates ?? [];
      const places =
        targets &&
        targetsInCore(
          window.core,
          targets.map((target) => target.tokens),
        );
      const scored = places
        ? await inBatches(places, (part) =>
            scoreGiven(
              window,
              part.map((place) => targets[place]!),
            ),
          )
        : this.#chooseTargets(await window.scoreTargets(), taken);
      const queries = scored.map((target) => ({ tokens: target.tokens, frames: this.#contendersOf(target) }));
      const spans = await scoreSharedArguments(window, queries, found);
      const decoded = await inBatches([...scored.keys()], (part) =>
        this.#decodeFrames(part.map((index) => ({ ...scored[index]!, spans: spans.targets[index]! }))),
      );
      for (const [index, instance] of decoded.entries())
        instances[places?.[index] ?? instances.length] = instance;
      const withSpans = found.map((predicate, index) => ({ ...predicate, spans: spans.predicates[index]! }));
      predicates.push(...(await inBatches(withSpans, (part) => this.#decodePredicates(part))));
    }
    return {
      syntax,
      instances: instances.map((instance) => ({
        ...instance,
        alternatives: instance.alternatives.slice(0, alternatives),
      })),
      predicates,
      mentions,
    };
  }

  /**
   * Picks targets greedily by probability, down to the bundle's threshold, so that no two share a token.
   *
   * @param taken The tokens of the targets picked so far, in this window and earlier ones. It is added to.
   */
  #chooseTargets(candidates: ScoredTarget[], taken: Set<number>): ScoredTarget[] {
    const { targetThreshold, verbThreshold = targetThreshold } = this.decoding;
    const chosen: ScoredTarget[] = [];
    for (const candidate of candidates.toSorted((left, right) => right.probability - left.probability)) {
      if (candidate.probability < (candidate.isVerb ? verbThreshold : targetThreshold)) continue;
      if (candidate.tokens.some((token) => taken.has(token))) continue;
      for (const token of candidate.tokens) taken.add(token);
      chosen.push(candidate);
    }
    return chosen.sort((left, right) => left.tokens[0]! - right.tokens[0]!);
  }

  /** The frames of a target that go into joint decoding: its likeliest few. */
  #contendersOf({ frames }: ScoredTarget): number[] {
    const { maxFrames, minFrameRatio } = this.decoding;
    return frames
      .slice(0, maxFrames)
      .filter(({ probability }) => probability >= minFrameRatio * frames[0]!.probability)
      .map(({ frame }) => frame);
  }

  #decodePredicates(predicates: (ScoredPredicate & { spans: ScoredSpans })[]): AnalysedPredicate[] {
    const weighed = predicates.map(({ roleset, spans: { spans, frames } }) =>
      weighFrame(1, rulesOfRoleset(this.lexicon.rolesets[roleset]!), spans, frames[0]!, this.decoding),
    );
    const { targets } = this.decoder({ targets: weighed.map((frame) => ({ frames: [frame] })) });
    return predicates.map(({ spans: _, ...predicate }, index) => {
      const chosen = targets[index]!.candidates.map((candidate) => weighed[index]!.candidates[candidate]!);
      // Each is an argument of its own, since a modifier that comes twice is two modifiers.
      const found = chosen.flatMap((candidate) => argumentsOf([candidate]));
      return {
        ...predicate,
        arguments: found.sort((left, right) => byPosition(left.spans[0]!, right.spans[0]!)),
      };
    });
  }

  /** Has the joint decoder choose each target's frame, among its contenders, together with its arguments. */
  #decodeFrames(targets: (ScoredTarget & { spans: ScoredSpans })[]): AnalysedInstance[] {
    const weighed = targets.map(({ frames, spans: { spans, frames: byFrame } }) => ({
      frames: byFrame.map((own, index) =>
        weighFrame(frames[index]!.probability, this.#rules[frames[index]!.frame]!, spans, own, this.decoding),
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
