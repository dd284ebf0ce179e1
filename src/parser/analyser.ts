import type { Lexicon } from "../lexicon/lexicon.js";
import type { Decoding } from "../models/manifest.js";
import type {
  ArgumentQuery,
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
import type { PackedDecoder } from "./joint-decoder.js";
import { type FrameRules, looseRulesOf, rulesOf, rulesOfRoleset } from "./joint-problem.js";
import { inBatches, scoreSharedArguments } from "./shared-arguments.js";
import { WeighedProblem } from "./weighed-problem.js";

/**
 * Analyses one sentence, window by window. The system gives probabilities for targets, frames and arguments,
 * and this class chooses among them: targets greedily, then frames and arguments together with the joint
 * decoder.
 */
export class Analyser {
  readonly #rules: FrameRules[];
  /** Sentences share it, so nothing may be awaited between filling it and reading its answer. */
  readonly #problem: WeighedProblem;

  constructor(
    private readonly system: System,
    private readonly decoder: PackedDecoder,
    private readonly decoding: Decoding,
    readonly lexicon: Lexicon,
  ) {
    this.#rules = lexicon.inventory.frames.map(decoding.constraints === false ? looseRulesOf : rulesOf);
    this.#problem = new WeighedProblem(decoding);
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
      // Words that are read together share the scales of their 8-bit products. So that a caller's targets cannot
      // change the predicates, those are always read with the targets that the model finds.
      const own =
        targets && found.length === 0 ? [] : this.#chooseTargets(await window.scoreTargets(), taken);
      const spans = await scoreSharedArguments(window, this.#queriesOf(own), found);
      const withSpans = found.map((predicate, index) => ({ predicate, spans: spans.predicates[index]! }));
      predicates.push(...(await inBatches(withSpans, (part) => this.#decodePredicates(part))));
      if (targets) await this.#analyseGiven(window, targets, instances);
      else instances.push(...(await this.#decodeInBatches(own, spans.targets)));
    }
    for (const instance of instances) instance.alternatives = instance.alternatives.slice(0, alternatives);
    return { syntax, instances, predicates, mentions };
  }

  /** Puts the instance of each given target of a window into `instances`, at that target's own place. */
  async #analyseGiven(
    window: SentenceWindow,
    targets: readonly GivenTarget[],
    instances: AnalysedInstance[],
  ): Promise<void> {
    const places = targetsInCore(
      window.core,
      targets.map(({ tokens }) => tokens),
    );
    const scored = await inBatches(
      places.map((place) => targets[place]!),
      (part) => scoreGiven(window, part),
    );
    const spans = await inBatches(this.#queriesOf(scored), (part) => window.scoreArguments(part));
    for (const [index, instance] of (await this.#decodeInBatches(scored, spans)).entries())
      instances[places[index]!] = instance;
  }

  #queriesOf(targets: readonly ScoredTarget[]): ArgumentQuery[] {
    return targets.map((target) => ({ tokens: target.tokens, frames: this.#contendersOf(target) }));
  }

  #decodeInBatches(
    targets: readonly ScoredTarget[],
    spans: readonly ScoredSpans[],
  ): Promise<AnalysedInstance[]> {
    const withSpans = targets.map(({ tokens, probability, frames }, index) => ({
      tokens,
      probability,
      frames,
      spans: spans[index]!,
    }));
    return inBatches(withSpans, (part) => this.#decodeFrames(part));
  }

  /**
   * Picks targets greedily by probability, down to the bundle's threshold, so that no two share a token.
   *
   * @param taken The tokens of the targets picked so far, in this window and earlier ones. It is added to.
   */
  #chooseTargets(candidates: ScoredTarget[], taken: Set<number>): ScoredTarget[] {
    const chosen: ScoredTarget[] = [];
    for (const candidate of candidates.toSorted((left, right) => right.probability - left.probability)) {
      if (candidate.probability < this.decoding.targetThreshold) continue;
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

  #decodePredicates(predicates: { predicate: ScoredPredicate; spans: ScoredSpans }[]): AnalysedPredicate[] {
    const problem = this.#problem;
    problem.clear();
    for (const { predicate, spans } of predicates) {
      const rules = rulesOfRoleset(this.lexicon.rolesets[predicate.roleset]!);
      problem.addTarget();
      problem.addFrame(1, rules, spans.spans, spans.frames[0]!);
    }
    const choices = problem.read(this.decoder(problem));
    return predicates.map(({ predicate: { tokens, roleset, probability, happened } }, index) => {
      // Each is an argument of its own, since a modifier that comes twice is two modifiers.
      const found = choices[index]!.candidates;
      return {
        tokens,
        roleset,
        probability,
        happened,
        arguments: found.sort((left, right) => byPosition(left.spans[0]!, right.spans[0]!)),
      };
    });
  }

  /** Has the joint decoder choose each target's frame, among its contenders, together with its arguments. */
  #decodeFrames(targets: (ScoredTarget & { spans: ScoredSpans })[]): AnalysedInstance[] {
    const problem = this.#problem;
    problem.clear();
    for (const { frames, spans } of targets) {
      problem.addTarget();
      for (const [index, own] of spans.frames.entries()) {
        const { frame, probability } = frames[index]!;
        problem.addFrame(probability, this.#rules[frame]!, spans.spans, own);
      }
    }
    return problem.read(this.decoder(problem)).map((choice, target) => {
      const { tokens, probability, frames } = targets[target]!;
      const alternatives = frames.map((candidate) => ({
        frame: candidate.frame,
        unit: candidate.unit,
        probability: probability * candidate.probability,
      }));
      const { frame, unit, probability: own } = alternatives.splice(choice.frame, 1)[0]!;
      return {
        frame,
        unit,
        probability: own,
        tokens,
        alternatives,
        arguments: argumentsOf(choice.candidates),
      };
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
function argumentsOf(chosen: readonly AnalysedArgument[]): AnalysedArgument[] {
  const merged: AnalysedArgument[] = [];
  for (const { role, probability, spans } of chosen) {
    const same = merged.find((argument) => argument.role === role);
    if (same) {
      same.probability = Math.min(same.probability, probability);
      same.spans.push(...spans);
    } else merged.push({ role, probability, spans: [...spans] });
  }
  for (const { spans } of merged) if (spans.length > 1) spans.sort(byPosition);
  return merged.sort((left, right) => byPosition(left.spans[0]!, right.spans[0]!));
}
