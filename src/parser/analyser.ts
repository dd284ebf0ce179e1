import type { Lexicon } from "../lexicon/lexicon.js";
import type { Decoding } from "../models/manifest.js";
import type { FrameOdds, Passage, System, TargetOdds } from "../models/system.js";
import { byPosition } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";
import type { AnalysedArgument, AnalysedInstance, Analysis, GivenTarget, SentenceJob } from "./analysis.js";
import type { JointDecoder } from "./joint-decoder.js";
import { type FrameRules, looseRulesOf, rulesOf, type WeighedFrame, weighFrame } from "./joint-problem.js";

/** Bounds the memory that a passage takes. Few real sentences have more targets. */
const TARGETS_AT_ONCE = 32;

/** Takes one sentence from tokens to instances: a system gives the odds, and the joint decoder chooses. */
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

  async analyse({ tokens, targets, rivals }: SentenceJob): Promise<Analysis> {
    const syntax: TokenSyntax[] = [];
    const instances: AnalysedInstance[] = [];
    const taken = new Set<number>();
    for await (const passage of this.system.read(tokens)) {
      joinTree(syntax, passage.syntax);
      if (!targets) {
        const found = this.#chooseTargets(await passage.scoreTargets(), taken);
        while (found.length > 0)
          instances.push(...(await this.#decode(passage, found.splice(0, TARGETS_AT_ONCE))));
        continue;
      }
      const { start, end } = passage.core;
      const places = [...targets.keys()].filter(
        (place) => targets[place]!.tokens[0]! >= start && targets[place]!.tokens[0]! < end,
      );
      while (places.length > 0) {
        const part = places.splice(0, TARGETS_AT_ONCE);
        const analysed = await this.#decode(
          passage,
          await scoreGiven(
            passage,
            part.map((place) => targets[place]!),
          ),
        );
        for (const [index, place] of part.entries()) instances[place] = analysed[index]!;
      }
    }
    return {
      syntax,
      instances: instances.map((instance) => ({ ...instance, rivals: instance.rivals.slice(0, rivals) })),
    };
  }

  /** The likely candidates, where a word belongs to the likeliest one that has it. */
  #chooseTargets(candidates: TargetOdds[], taken: Set<number>): TargetOdds[] {
    const chosen: TargetOdds[] = [];
    for (const candidate of candidates.toSorted((left, right) => right.probability - left.probability)) {
      if (candidate.probability < this.decoding.targetThreshold) break;
      if (candidate.tokens.some((token) => taken.has(token))) continue;
      for (const token of candidate.tokens) taken.add(token);
      chosen.push(candidate);
    }
    return chosen.sort((left, right) => left.tokens[0]! - right.tokens[0]!);
  }

  async #decode(passage: Passage, targets: TargetOdds[]): Promise<AnalysedInstance[]> {
    const { maxFrames, minFrameRatio } = this.decoding;
    const contenders = targets.map(({ frames }) =>
      frames
        .slice(0, maxFrames)
        .filter(({ probability }) => probability >= minFrameRatio * frames[0]!.probability),
    );
    const odds = await passage.scoreArguments(
      targets.map(({ tokens }, target) => ({
        tokens,
        frames: contenders[target]!.map(({ frame }) => frame),
      })),
    );
    const weighed = odds.map(({ spans, frames }, target) => ({
      frames: contenders[target]!.map(({ frame, probability }, index) =>
        weighFrame(probability, this.#rules[frame]!, spans, frames[index]!, this.decoding),
      ),
    }));
    return this.decoder({ targets: weighed }).targets.map((choice, target) => {
      const { tokens, probability, frames } = targets[target]!;
      const rivals = frames.map((odds) => ({
        frame: odds.frame,
        unit: odds.unit,
        probability: probability * odds.probability,
      }));
      const [winner] = rivals.splice(choice.frame, 1);
      const { candidates } = weighed[target]!.frames[choice.frame]!;
      const chosen = choice.candidates.map((candidate) => candidates[candidate]!);
      return { ...winner!, tokens, rivals, arguments: argumentsOf(chosen) };
    });
  }
}

/** Adds a passage's tree to those before it. Its root goes under theirs, so that the sentence has one. */
function joinTree(sentence: TokenSyntax[], passage: readonly TokenSyntax[]): void {
  const offset = sentence.length;
  if (offset === 0) return void sentence.push(...passage);
  const root = sentence.findIndex(({ head }) => head === null);
  for (const token of passage) {
    if (token.head !== null) sentence.push({ ...token, head: token.head + offset });
    else sentence.push(root < 0 ? token : { ...token, head: root, relation: "parataxis" });
  }
}

/** A frame that the caller gave is certain, and has no rival. */
async function scoreGiven(passage: Passage, given: GivenTarget[]): Promise<TargetOdds[]> {
  const odds = await passage.scoreTargets(given.map(({ tokens }) => tokens));
  return odds.map((target, index) => {
    const { frame } = given[index]!;
    if (frame === undefined) return target;
    const kept: FrameOdds = {
      frame,
      probability: 1,
      unit: target.frames.find((other) => other.frame === frame)?.unit,
    };
    return { ...target, frames: [kept] };
  });
}

/** All the spans of one role make one argument. */
function argumentsOf(chosen: WeighedFrame["candidates"]): AnalysedArgument[] {
  const roles = new Set(chosen.map(({ role }) => role));
  return Array.from(roles, (role) => {
    const own = chosen.filter((candidate) => candidate.role === role);
    const probability = Math.min(...own.map((candidate) => candidate.probability));
    return { role, probability, spans: own.flatMap(({ spans }) => spans).sort(byPosition) };
  }).sort((left, right) => byPosition(left.spans[0]!, right.spans[0]!));
}
