import { partOfSpeechOf } from "../../lexicon/inventory.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { UnitMatcher } from "../../lexicon/unit-matcher.js";
import { rowOf } from "../../runtime/graph.js";
import type { Offsets } from "../../text/span.js";
import type { TokenSyntax } from "../../text/syntax.js";
import {
  type CandidateTarget,
  candidateTargets,
  isMainVerb,
  preferPhrasalVerbs,
} from "../candidate-targets.js";
import { framesOfUnits } from "../frame-probabilities.js";
import { softmax } from "../softmax.js";
import type { ScoredPredicate, ScoredTarget } from "../system.js";
import type { Encoding } from "./encoder.js";
import { type Graphs, targetFeeds } from "./graphs.js";
import type { Settings } from "./settings.js";
import { tokensInPhrases, UNIT_FEATURE_COUNT, type UnitCounts, unitFeatures } from "./unit-features.js";
import {
  hintedFrames,
  preferListedPhrases,
  withFittingFrames,
  withOpenFrame,
  withPhrasalPredicates,
} from "./verb-targets.js";

/** Above this probability a verb keeps to its lexical units, and the other frames need not be ranked. */
const SURE_TARGET = 0.6;

/** What a sure roleset adds to the scores of the lexical units whose frames PropBank names for it. */
const ROLESET_BONUS = 2;

/** A window that has been encoded and tagged. */
export interface EncodedWindow {
  encoding: Encoding;
  forms: string[];
  core: Offsets;
  /** The syntax of the core's tokens only. */
  syntax: TokenSyntax[];
}

/**
 * Scores which words of a window are targets, and which frames they evoke (Yang and Mitchell 2017, Equation
 * 7).
 */
export class TargetScorer {
  readonly #matcher: UnitMatcher;

  constructor(
    private readonly graphs: Graphs,
    private readonly lexicon: Lexicon,
    private readonly unitCounts: readonly UnitCounts[],
    private readonly settings: Settings,
  ) {
    this.#matcher = new UnitMatcher(lexicon.inventory);
  }

  /** Scores the given targets, or else the candidates that begin in the core. */
  async score(
    window: EncodedWindow,
    predicates: readonly ScoredPredicate[],
    given?: readonly number[][],
  ): Promise<ScoredTarget[]> {
    const { encoding, forms } = window;
    const matches = this.#matcher.matches(forms);
    const verbs = predicates.filter(({ tokens }) =>
      isMainVerb(window.syntax, tokens[0]! - window.core.start),
    );
    const candidates: CandidateTarget[] =
      given?.map((tokens) => ({ tokens, units: this.#matcher.unitsOf(forms, tokens) })) ??
      withPhrasalPredicates(candidateTargets(matches, window, this.lexicon), verbs, forms, this.#matcher);
    if (candidates.length === 0) return [];

    const phrases = tokensInPhrases(matches);
    // The graph gets a row for each pair of a candidate and a lexical unit. It cannot take an empty tensor,
    // so a dummy row comes last.
    const count = candidates.reduce((sum, { units }) => sum + units.length, 1);
    const [owners, options] = [new Int32Array(count), new Int32Array(count)];
    const features = new Float32Array(count * UNIT_FEATURE_COUNT);
    let option = 0;
    for (const [owner, { tokens, units, isParticleVerb }] of candidates.entries()) {
      // The features count a gap against a match, since most gapped matches are accidents. A verb and
      // particle that the tree confirms are therefore described as if they were adjacent.
      const judged = isParticleVerb ? tokens.map((_, place) => tokens[0]! + place) : tokens;
      for (const unit of units) {
        features.set(unitFeatures(this.unitCounts[unit]!, judged, phrases), option * UNIT_FEATURE_COUNT);
        owners[option] = owner;
        options[option++] = unit;
      }
    }
    const { frameScores, absentScores, unitScores } = await this.graphs.targets({
      tokens: encoding.tokens,
      ...targetFeeds(candidates.map(({ tokens }) => tokens)),
      owners: { data: owners, dims: [count] },
      units: { data: options, dims: [count] },
      features: { data: features, dims: [count, UNIT_FEATURE_COUNT] },
    });

    let next = 0;
    const scored = candidates.map(({ tokens, units }, index): ScoredTarget => {
      const scores = unitScores.data.subarray(next, next + units.length);
      next += units.length;
      const predicate = predicates.find((own) => tokens.includes(own.tokens[0]!));
      const probability = 1 - softmax([absentScores.data[index]!, ...scores])[0]!;
      const frames = framesOfUnits(units, this.#withRoleset(units, scores, predicate), this.lexicon);
      const listed = { tokens, probability, frames };
      if (given && units.length > 0) return { ...listed, probability: 1 };
      const verb = verbs.find((own) => tokens.includes(own.tokens[0]!));
      const widened = this.#beyondLexicon(listed, verb, rowOf(frameScores, index), forms);
      return given ? { ...widened, probability: 1 } : widened;
    });
    return given ? scored : preferListedPhrases(preferPhrasalVerbs(candidates, scored));
  }

  /**
   * Lets a verb, or a word with no lexical unit, have frames that the lexicon does not list for it.
   *
   * @param scores The network's score for every frame.
   */
  #beyondLexicon(
    listed: ScoredTarget,
    verb: ScoredPredicate | undefined,
    scores: Float32Array,
    forms: readonly string[],
  ): ScoredTarget {
    // A longer match may be an accident, which the verb's own frames must not help.
    const isVerb = verb !== undefined && `${verb.tokens}` === `${listed.tokens}`;
    const names = (isVerb && this.lexicon.rolesets[verb.roleset]!.fittingFrames) || [];
    const fitting = names.flatMap((name) => this.lexicon.frameIndex(name) ?? []);
    if (fitting.length > 0) return withFittingFrames(listed, fitting, verb!.probability, scores);

    const isListed = listed.frames.length > 0;
    if (isListed && !(isVerb && listed.probability < SURE_TARGET)) return listed;
    const frames = hintedFrames(scores, verb ? this.#hintsFor(verb, forms) : [], this.lexicon);
    // FrameNet annotates only words in its lexicon, so training never shows whether another word is a
    // target. The probability of its likeliest frame is used instead.
    return isListed
      ? withOpenFrame(listed, frames[0]!, this.settings.openFrameShare)
      : { ...listed, probability: frames[0]!.probability, frames };
  }

  /**
   * Raises the scores of the units whose frames PropBank names for the word's roleset. Rolesets are learnt from web
   * text, so they know a shop's "charged me", where FrameNet's sentences mostly have a court's.
   */
  #withRoleset(
    units: readonly number[],
    scores: Float32Array,
    predicate: ScoredPredicate | undefined,
  ): Float32Array {
    const { inventory, rolesets } = this.lexicon;
    if (!predicate || units.length === 1) return scores;
    const named = rolesets[predicate.roleset]!.frames ?? [];
    const bonus = ROLESET_BONUS * predicate.probability;
    return scores.map(
      (score, place) => score + (named.includes(inventory.units[units[place]!]!.frame) ? bonus : 0),
    );
  }

  /** The frames that PropBank names for a verb's roleset, and for a phrasal verb those of the verb alone. */
  #hintsFor({ tokens, roleset }: ScoredPredicate, forms: readonly string[]): string[] {
    const { inventory, rolesets } = this.lexicon;
    const units = tokens.length > 1 ? this.#matcher.unitsOf(forms, [tokens[0]!]) : [];
    return [
      ...(rolesets[roleset]!.frames ?? []),
      ...units.flatMap((unit) =>
        partOfSpeechOf(inventory.units[unit]!) === "v" ? inventory.units[unit]!.frame : [],
      ),
    ];
  }
}
